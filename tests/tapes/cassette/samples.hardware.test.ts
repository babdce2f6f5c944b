import { expect, test } from "vitest";
import type { Operator } from "../../../machines/operator/operator.ts";
import type { MachineId } from "../../../tapes/common/machine-id.ts";
import { readTape } from "../../../tapes/cassette/read-tape.ts";
import { tapeFormatsFor, writeTape } from "../../../tapes/cassette/write-tape.ts";
import { switchOn } from "../../support/operator.ts";
import { describeWith, outside, readBytes, readText, shared } from "../../support/outside.ts";
import { describeWithRoms } from "../../support/roms.ts";
import { contentsOf, hex } from "./examples.ts";
import { loading, memoryOf, screenOf } from "./loading.ts";

interface Sample {
  /** The machine that must be inferred, and that then loads it. */
  machine: MachineId;
  /** Where it is not the usual one. */
  model?: string;
  /** Text that the screen comes to show, within `seconds` of power-on. */
  shows?: string;
  seconds?: number;
  check?(operator: Operator, file: Uint8Array): void;
}

const RETROLOAD = "LOADED AND EXECUTED!";
const VIC_FIRST_TONE = 0x900a;

/** The program in memory is the file's, and has got as far as playing a note. */
function playsTune(operator: Operator, file: Uint8Array) {
  const { machine } = operator;
  operator.run(
    40,
    () =>
      machine.basic.currentLine() !== undefined &&
      [0, 1, 2].some((voice) => machine.peek(VIC_FIRST_TONE + voice) > 127),
  );
  expect(hex(machine.basic.program())).toBe(hex(file.subarray(2)));
  expect(memoryOf(machine, VIC_FIRST_TONE, 3).some((register) => register > 127)).toBe(true);
}

const SAMPLES: Record<string, Sample> = {
  "cas/Blitz_Coco_BASIC.cas": {
    machine: "dragon",
    model: "coco",
    shows: "RUN\nOK",
    // It has poked in its machine code, which starts with LDA #50.
    check: ({ machine }) =>
      expect(hex(memoryOf(machine, 0, 0x8000))).toContain(hex(Uint8Array.of(0x86, 0x32, 0xb7, 0x35))),
    seconds: 120,
  },
  "cas/DroidWar.cas": { machine: "dragon", shows: "ENTER SPEED LEVEL (1 TO 9)" },
  "cas/NiteMove.cas": { machine: "dragon", shows: "AS THE KNIGHT CAN IN CHESS" },
  // Acornsoft put a false start of a block after the loader, and the ROM says "Data?" and searches on.
  "csw/Arcadians-Acornsoft.csw": { machine: "bbc", shows: "HI-SCORE", seconds: 400 },
  "prg/2001.prg": { machine: "vic20", check: playsTune },
  "prg/music.prg": { machine: "vic20", check: playsTune },
  "prg/brick layer.prg": {
    machine: "vic20",
    shows: "\u{1fb7c}".repeat(22),
    check: ({ machine }, file) => expect(hex(machine.basic.program())).toBe(hex(file.subarray(2))),
  },
  "prg/joystick test.prg": {
    machine: "vic20",
    shows: "RUN",
    check(operator) {
      operator.machine.moveJoystick({ x: 0, y: -1, fire: true });
      operator.advance(1);
      expect(screenOf(operator)).toContain("UP FIRE");
    },
  },
  "t64/rl.t64": { machine: "vic20", shows: RETROLOAD },
  "t64/autostart-vic20-none.t64": { machine: "vic20", shows: "ALL OK" },
  "tap-commodore/rl.tap": { machine: "vic20", shows: RETROLOAD },
  "tap-spectrum/Barcode Battle.tap": {
    machine: "spectrum",
    // Its letters are its own, so the screen cannot be read.
    check(operator, file) {
      expect(operator.run(60)).toBe("input");
      const program = operator.machine.basic.program();
      expect(program.length).toBeGreaterThan(2000);
      expect(hex(program)).toBe(hex(file.subarray(24, 24 + program.length)));
    },
  },
  "tap-spectrum/BimMobiles.tap": {
    machine: "spectrum",
    shows: "BimMobiles",
    check: (operator) => expect(operator.run(20)).toBe("input"),
  },
  "tap-spectrum/Fast Food Fred.tap": { machine: "spectrum", shows: "9Tomato" },
  "tap-spectrum/ZX Letterpress.tap": {
    machine: "spectrum",
    check(operator) {
      expect(operator.run(60)).toBe("input");
      expect(screenOf(operator)).toMatch(/(^ +[A-Z]{5}\n){5}/m);
    },
  },
  "tap-spectrum/rl.bas.tap": { machine: "spectrum", shows: RETROLOAD },
  "tzx/rl.bas.tzx": { machine: "spectrum", shows: RETROLOAD },
  "tzx/BIFROST_L.tzx": { machine: "spectrum", shows: "PRESS ANY KEY", seconds: 110 },
  "uef/rl.uef": { machine: "electron", shows: RETROLOAD },
  "uef/hscroll.uef": {
    machine: "bbc",
    // A row of digits slides off to the left, and can be read only on every eighth frame.
    check(operator) {
      const hasSlidThreePlaces = () => operator.printed.includes("0123") && /^3456789012/m.test(screenOf(operator));
      operator.run(20, hasSlidThreePlaces);
      expect(hasSlidThreePlaces()).toBe(true);
    },
  },
  "uef/Welcome.uef": { machine: "bbc", shows: "Press the SPACE BAR to continue" },
  // Its loader takes single bytes at 300 and at 1200 baud, and blocks that are numbered in twos. The game beyond the
  // message looks for a sideways ROM of its own, which is not on the tape.
  "uef/DoctorWhoAndTheMinesOfTerror300BaudProt.uef": {
    machine: "bbc",
    shows: "Press M for msg",
    seconds: 520,
    check(operator) {
      const { keys, basic } = operator.machine;
      operator.advance(505 - operator.machine.seconds);
      const [chord] = basic.chordsFor("M".charCodeAt(0)) ?? [];
      keys.press(chord);
      operator.advance(0.3);
      keys.release(chord);
      operator.advance(8);
      expect(screenOf(operator)).toContain("Message from Gallifrey for");
    },
  },
  "wav/HelloWorld1 origin.wav": { machine: "dragon", shows: "10 HELLO WORLD!" },
  "wav/HelloWorld1 xroar.wav": { machine: "dragon", shows: "10 HELLO WORLD!" },
  "wav/LineNumber Test 01.wav": { machine: "dragon", shows: "END 63999" },
  "wav/testspec48.wav.gz": {
    machine: "spectrum",
    shows: "9 STOP statement, 2:1",
    check: ({ machine }) => expect(Buffer.from(machine.basic.program()).toString()).toContain("Test program"),
  },
};

const REFUSED = {
  "t64/autostart-c64-none.t64": "a Commodore 64",
};
const CONTROL_BLOCKS = "tzx/test_control_blocks.tzx";

const pathOf = (name: string) => outside(`samples/${name}`);
const opened = (name: string) => readTape({ name, bytes: readBytes(pathOf(name)) });

describeWith([shared("outside/manifest.tsv")], "the manifest", () => {
  test("has no tape that is not tested here", () => {
    const tapes = readText(shared("outside/manifest.tsv")).match(/(?<=^samples\/)(?!sna|szx|z80)[^\t]+/gm);
    expect(tapes?.sort()).toEqual([...Object.keys(SAMPLES), ...Object.keys(REFUSED), CONTROL_BLOCKS].sort());
  });
});

for (const [name, { machine, model, shows, seconds = 60, check }] of Object.entries(SAMPLES)) {
  const suite = () => {
    test("loads through the ROM and runs", () => {
      const tape = opened(name);
      expect([tape.machines[0], tape.warnings]).toEqual([machine, []]);
      const operator = loading(tape);
      if (shows !== undefined) {
        operator.run(
          seconds,
          everyHalfSecond(operator, () => screenOf(operator).includes(shows)),
        );
        expect(screenOf(operator)).toContain(shows);
      }
      check?.(operator, readBytes(pathOf(name)));
      expect(operator.error).toBeNull();
    });

    test("keeps its files in every format", () => {
      const { tape, files } = opened(name);
      for (const format of tapeFormatsFor(machine).filter((extension) => extension !== "prg")) {
        const copy = readTape({ name, bytes: writeTape(tape, machine, format) });
        expect([contentsOf(copy.files), copy.warnings], format).toEqual([contentsOf(files), []]);
      }
    });
  };
  describeWithRoms({ machine, options: model ? { model } : {} }, name, suite, [pathOf(name)]);
}

/** Reading the screen at every step would take longer than the loading. */
function everyHalfSecond({ machine }: Operator, holds: () => boolean) {
  let next = 0;
  return () => machine.seconds >= next && ((next = machine.seconds + 0.5), holds());
}

describeWith(Object.keys(REFUSED).map(pathOf), "tapes for machines that we lack", () => {
  test.each(Object.entries(REFUSED))("%s is for %s", (name, machine) => {
    expect(() => opened(name)).toThrow(`${name}: this is a tape for ${machine}, which Typein does not emulate`);
  });
});

describeWithRoms(
  "spectrum",
  CONTROL_BLOCKS,
  () => {
    test("gives the ROM's loader its blocks in the order that its own comments describe", () => {
      const [LOG, LD_BYTES] = [0x9000, 0x0556];
      const flags = [0xff, 0xff, 0xff, 1, 2, 3, 2, 1, 0xff, 0xff, 0xff, 0xff];
      const operator = switchOn("spectrum");
      const { machine } = operator;
      operator.run();
      // For each block: LD IX,address; LD DE,2; LD A,flag; SCF; CALL LD-BYTES; RET NC. It stops at the first error.
      const loader = flags.flatMap((flag, index) => [
        ...[0xdd, 0x21, 2 * index, LOG >> 8, 0x11, 2, 0, 0x3e, flag],
        ...[0x37, 0xcd, LD_BYTES & 0xff, LD_BYTES >> 8, 0xd0],
      ]);
      [...loader, 0xc9].forEach((byte, offset) => machine.poke(0x8000 + offset, byte));
      machine.deck.insert(opened(CONTROL_BLOCKS).tape);
      operator.enter("RANDOMIZE USR 32768");
      const keepPlaying = () => {
        if (operator.jobsLeft === 0 && !machine.deck.playing && !machine.deck.ended) machine.deck.play();
        return false;
      };
      expect(operator.run(60, keepPlaying)).toBe("prompt");
      expect(hex(memoryOf(machine, LOG, 24))).toBe("00ff".repeat(12));
    });
  },
  [pathOf(CONTROL_BLOCKS)],
);
