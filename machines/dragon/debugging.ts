import { LINE_TICKS } from "../chips/vdg6847-sync.ts";
import { microsoftBasic } from "../debugger/microsoft.ts";
import { mc6809Processor } from "../debugger/processors.ts";
import { checkRoom, entryPoints, pokeBytes, realBytes } from "../debugger/target-parts.ts";
import {
  type DebugTarget,
  type EntryPoint,
  type Interpreter,
  NO_STATEMENT,
  type RomPoint,
} from "../debugger/target.ts";
import { romImages } from "./boards.ts";
import type { Dragon } from "./dragon.ts";
import * as rom from "./rom-map.ts";
import { storedVariables } from "./variables.ts";

/** Places in BASIC, counted from the start of its ROM. */
interface Landmarks {
  /** A statement's first byte is in A. */
  readonly statement: number;
  /** About to store a number, and a string. */
  readonly stores: readonly number[];
  /** The token for SUB, which also marks a GOSUB on the stack. */
  readonly gosub: number;
}

const DRAGON: Landmarks = { statement: 0x04dc, stores: [0x13de, 0x06d7], gosub: 0xbd };
const COCO: Landmarks = { statement: 0x2dc6, stores: [0x3c33, 0x2fa4], gosub: 0xa6 };

/** The lowest string, and the variable that is being set. */
const [STRINGS_START, DESTINATION] = [0x23, 0x3b];
const [COLON, ELSE] = [0x3a, 0x84];

// prettier-ignore
const DRAGON_ENTRIES = {
  HWINIT: 0x8000, SWINIT: 0x8003, POLCAT: 0x8006, CBLINK: 0x8009, CHROUT: 0x800c, LPOUT: 0x800f, JOYIN: 0x8012,
  CASON: 0x8015, CASOFF: 0x8018, WRTLDR: 0x801b, CBOUT: 0x801e, CSRDON: 0x8021, CBIN: 0x8024, BITIN: 0x8027,
  ERROR: 0x8344, INTCNV: 0x8b2d, GIVABF: 0x8c37, STROUT: 0x90e5, OUTNUM: 0x957a, OUTCHR: 0xb54a, CLS: 0xba77,
};
// prettier-ignore
const COCO_ENTRIES = {
  POLCAT: 0xa1cb, PUTCHR: 0xa282, CASON: 0xa77c, CLS: 0xa928, GETJOY: 0xa9de, ERROR: 0xac46, INTCNV: 0xb3ed,
  GIVABF: 0xb4f4, STROUT: 0xb99c, OUTNUM: 0xbdcc,
};

interface KnownRom {
  readonly map: rom.RomMap;
  readonly image: Uint8Array;
  readonly roles: readonly string[];
}

export function debugDragon(machine: Dragon): DebugTarget {
  const { board, clock, cpu, roms, spec } = machine;
  const images = romImages(board, roms);
  const known = board.romBanks.flatMap((roles, bank): KnownRom[] => {
    const map = rom.ROM_MAPS[roles.map((role) => roms[role].revision).join(" ")];
    return map === undefined ? [] : [{ map, image: images[bank], roles }];
  });
  const isCoco = spec.chosen.model === "coco";
  const first = known.find(({ roles }) => roles === board.romBanks[0]);
  return {
    processor: mc6809Processor(cpu),
    banks: ["ram", ...(board.ramSize > 0x8000 ? ["ram1"] : []), ...board.romBanks.flat()],
    entryPoints: first === undefined ? [] : entryPointsOf(first, isCoco),
    interpreter: first && dragonBasic(machine, known, isCoco ? COCO : DRAGON),
    beam: () => ({
      line: Math.floor(clock.now / LINE_TICKS) % board.frame.lines,
      cycle: Math.floor((clock.now % LINE_TICKS) / spec.ticksPerCycle),
    }),
  };
}

function entryPointsOf({ map, roles }: KnownRom, isCoco: boolean): EntryPoint[] {
  const inRom = isCoco ? { ...COCO_ENTRIES, POLCAT: map.scanKeyboard } : DRAGON_ENTRIES;
  return [...entryPoints({ GETNCH: 0x9f, GETCCH: 0xa5 }), ...entryPoints(inRom, roles.at(-1))];
}

function dragonBasic(machine: Dragon, known: readonly KnownRom[], landmarks: Landmarks): Interpreter {
  const word = (address: number): number => (machine.peek(address) << 8) | machine.peek(address + 1);
  // As the operator's hooks do, these go by the bytes, since BASIC may run from a copy in RAM.
  const points = (offsetIn: (map: rom.RomMap) => number, read: () => number): RomPoint[] =>
    known.map(({ map, image }) => {
      const offset = offsetIn(map);
      const [address, expected] = [map.origin + offset, (image[offset] << 8) | image[offset + 1]];
      return { address, read: () => (word(address) === expected ? read() : undefined) };
    });
  const textPointer = (): number => word(rom.TEXT_POINTER);
  const destination = (): number => word(DESTINATION);
  /** The JSR that reads a command. */
  const prompt = (map: rom.RomMap): number => map.commandReturn - 3 - map.origin;
  return {
    ...microsoftBasic(machine, {
      word,
      pointers: [rom.PROGRAM_START, rom.VARIABLES_START, rom.ARRAYS_START],
      marks: { gosub: landmarks.gosub, loop: 0x80 },
      stackSpan: () => [machine.cpu.s, word(rom.STACK_TOP)],
    }),
    statements: [...points(() => landmarks.statement, textPointer), ...points(prompt, () => NO_STATEMENT)],
    assignments: landmarks.stores.flatMap((store) => points(() => store, destination)),
    separators: [0, COLON, ELSE],
    variables: () => storedVariables(machine.bus.memory),
    write({ address, size }, index, value) {
      const at = address + index * size;
      if (typeof value === "number") return pokeBytes(machine, at, realBytes(value));
      checkRoom(value.length, word(STRINGS_START) - word(rom.STACK_TOP));
      const free = word(STRINGS_START) - value.length;
      pokeBytes(machine, free + 1, value);
      pokeBytes(machine, STRINGS_START, [free >> 8, free & 0xff]);
      pokeBytes(machine, at, [value.length, 0, (free + 1) >> 8, (free + 1) & 0xff]);
    },
    dataPointer: () => word(rom.DATA_POINTER),
    readPointer: textPointer,
  };
}
