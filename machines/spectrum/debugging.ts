import { z80Processor } from "../debugger/processors.ts";
import { entryPoints } from "../debugger/target-parts.ts";
import type { DebugTarget } from "../debugger/target.ts";
import { sinclairBasic } from "./interpreter.ts";
import { BANK_ORDER } from "./memory-map.ts";
import { CARTRIDGE } from "./specs.ts";
import type { Spectrum } from "./spectrum.ts";
import { has128K } from "./timing.ts";
import { knowsBasicRom } from "./watch.ts";

// prettier-ignore
const ENTRIES = {
  START: 0x0000, "ERROR-1": 0x0008, "PRINT-A-1": 0x0010, "GET-CHAR": 0x0018, "NEXT-CHAR": 0x0020, "FP-CALC": 0x0028,
  "BC-SPACES": 0x0030, "MASK-INT": 0x0038, "KEY-SCAN": 0x028e, KEYBOARD: 0x02bf, BEEPER: 0x03b5, BEEP: 0x03f8,
  "SA-BYTES": 0x04c2, "LD-BYTES": 0x0556, "LD-EDGE-2": 0x05e3, "LD-EDGE-1": 0x05e7, "PRINT-OUT": 0x09f4,
  "PO-MSG": 0x0c0a, CLS: 0x0d6b, "CL-ALL": 0x0daf, "CL-SET": 0x0dd9, "CL-SC-ALL": 0x0dfe, "CL-LINE": 0x0e44,
  "CL-ADDR": 0x0e9b, NEW: 0x11b7, "MAIN-4": 0x1303, "WAIT-KEY": 0x15d4, "CHAN-OPEN": 0x1601, "MAKE-ROOM": 0x1655,
  "LINE-ADDR": 0x196e, "RECLAIM-1": 0x19e5, "OUT-NUM-1": 0x1a1b, "STMT-RET": 0x1b76, "FIND-INT1": 0x1e94,
  "FIND-INT2": 0x1e99, "BREAK-KEY": 0x1f54, "PR-STRING": 0x203c, "PIXEL-ADD": 0x22aa, "PLOT-SUB": 0x22e5,
  "DRAW-LINE": 0x24b7, SCANNING: 0x24fb, "LOOK-VARS": 0x28b2, LET: 0x2aff, "STK-FETCH": 0x2bf1, "STACK-A": 0x2d28,
  "STACK-BC": 0x2d2b, "FP-TO-BC": 0x2da2, "FP-TO-A": 0x2dd5, "PRINT-FP": 0x2de3,
};

export function debugSpectrum(machine: Spectrum): DebugTarget {
  const { cpu, media, spec, timing } = machine;
  const roms = has128K(spec.chosen.model) ? spec.sockets.map(({ role }) => role) : [];
  const ram = roms.length > 0 ? BANK_ORDER.map((_, bank) => `ram${bank}`) : [];
  const isKnown = knowsBasicRom(machine);
  return {
    processor: z80Processor(cpu),
    banks: [...(CARTRIDGE in media ? [CARTRIDGE] : roms), ...ram],
    entryPoints: isKnown ? entryPoints(ENTRIES, roms.at(-1)) : [],
    interpreter: isKnown ? sinclairBasic(machine, roms) : undefined,
    beam: () => ({
      line: Math.floor(machine.frameTick / timing.lineTicks),
      cycle: machine.frameTick % timing.lineTicks,
    }),
  };
}
