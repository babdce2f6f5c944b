import { describe, expect, test } from "vitest";
import type { Bbc } from "../../../machines/bbc/bbc.ts";
import { BBC_KEYBOARD } from "../../../machines/bbc/keyboard.ts";
import { bbcModel } from "../../../machines/bbc/model.ts";
import { SAMPLE_RATE } from "../../../machines/io/speaker.ts";
import { acornEncoding } from "../../../tapes/cassette/encodings/acorn.ts";
import { bbcRunning, latch, sound, store } from "./firmware.ts";

const results = (machine: Bbc, length: number, from = 0) => Array.from({ length }, (_, at) => machine.peek(from + at));

function resultsOf(source: string, length: number, prepare?: (machine: Bbc) => void) {
  const machine = bbcRunning(source);
  prepare?.(machine);
  machine.run(0.025);
  return results(machine, length);
}

describe("the BBC Micro's bus", () => {
  function cyclesOf(before: string, instruction: string) {
    const machine = bbcRunning(`bit $fe40 | ${before} | ${instruction}`);
    machine.cpu.step();
    machine.cpu.step();
    const start = machine.cycles;
    machine.cpu.step();
    return machine.cycles - start;
  }

  test.each(["$fc00", "$fdff", "$fe00", "$fe08", "$fe18", "$fe40", "$fe7f", "$fec0"])(
    "stretches %s to 1 MHz",
    (address) => {
      expect([cyclesOf("nop", `lda ${address}`), cyclesOf("bit 0", `lda ${address}`)]).toEqual([6, 5]);
    },
  );

  test.each(["$7c00", "$fbff", "$fe20", "$fe30", "$fe80", "$fea0", "$fee0", "$ff00"])(
    "does not stretch %s",
    (address) => {
      expect([cyclesOf("nop", `sta ${address}`), cyclesOf("bit 0", `lda ${address}`)]).toEqual([4, 4]);
    },
  );

  test("pages BASIC in under four numbers, and cannot write to ROM", () => {
    const look = (socket: number, index: number) => `${store(0xfe30, socket)} | sta $8000 | lda $8000 | sta ${index}`;
    expect(resultsOf([15, 14, 3, 0].map(look).join("|"), 4)).toEqual([0x42, 0xff, 0x42, 0xff]);
  });

  test("stops while BREAK is held, and then resets all but RAM and the system VIA", () => {
    const machine = bbcRunning(`inc 0 | lda $fe4e | sta 1 | lda $fe6e | sta 2
      ${store(0xfe4e, 0x90)} | sta $fe6e | count: inc 3 | jmp count`);
    machine.run(0.001);
    machine.keys.press(["BREAK"]);
    const held = results(machine, 4);
    machine.run(0.03);
    expect([results(machine, 4), held.slice(0, 3)]).toEqual([held, [1, 0x80, 0x80]]);
    machine.keys.releaseAll();
    machine.run(0.001);
    expect(results(machine, 3)).toEqual([2, 0x90, 0x80]);
  });

  test("refuses BASIC II under OS 0.10", () => {
    const rom = (revision: string) => ({ bytes: new Uint8Array(0x4000), revision });
    expect(() => bbcModel.create({ os: rom("mos-0.10"), basic: rom("basic-2") })).toThrow(/use BASIC I, or OS 1.20/);
  });
});

describe("the BBC Micro's keyboard", () => {
  test("has 74 keys, of which none overlap and only the shifts share a switch", () => {
    const { keys } = BBC_KEYBOARD;
    expect(keys).toHaveLength(74);
    expect(new Set(keys.map(({ line, bit }) => 8 * line + bit)).size).toBe(73);
    expect(keys.filter((a) => keys.some((b) => a !== b && a.y === b.y && a.x <= b.x && b.x < a.x + a.width))).toEqual(
      [],
    );
  });

  test("answers for the key that the slow bus names", () => {
    const ask = (key: number, index: number) => `${store(0xfe4f, key)} | lda $fe4f | sta ${index}`;
    const source = [latch(3, 0), store(0xfe43, 0x7f), ...[0x41, 0x42, 0x00].map(ask)].join("|");
    expect(resultsOf(source, 3, ({ keys }) => keys.press(["SHIFT", "A"]))).toEqual([0xc1, 0x42, 0x80]);
  });

  test.each([
    ["A", [1, 1]],
    ["SHIFT", [0, 0]],
  ])("scans by itself, and interrupts again and again for %s or not", (key, flags) => {
    const look = (index: number) => `${store(0xfe4d, 1)} | ${"nop |".repeat(16)} lda $fe4d | and #1 | sta ${index}`;
    expect(resultsOf(`${store(0xfe4c, 4)} | ${look(0)} | ${look(1)}`, 2, ({ keys }) => keys.press([key]))).toEqual(
      flags,
    );
  });

  test("lights its lamps", () => {
    const machine = bbcRunning(`${latch(7, 0)} | ${store(0xfe10, 0x80)}`);
    machine.run(0.001);
    expect(machine.litLamps()).toEqual(["cassette motor", "shift lock"]);
  });
});

describe("the BBC Micro's joystick", () => {
  const convert = (channel: number) => `${store(0xfec0, channel)}
    wait${channel}: bit $fec0 | bmi wait${channel} | lda $fec1 | sta ${channel}`;

  test("reads highest to the left and up, and its button pulls PB4 low", () => {
    const source = `${[0, 1, 2].map(convert).join("|")} | lda $fe40 | and #$30 | sta 3`;
    const pushed = (machine: Bbc) => machine.moveJoystick({ x: -1, y: 1, fire: true });
    expect(resultsOf(source, 4, pushed)).toEqual([0xff, 0, 0x80, 0x20]);
  });

  test.each([
    [0x00, 0.004],
    [0x08, 0.01],
  ])("ends conversion %i after %f seconds, with an interrupt", (command, seconds) => {
    const machine = bbcRunning(store(0xfec0, command));
    machine.run(seconds - 0.0001);
    expect(machine.peek(0xfe4d) & 0x10).toBe(0);
    machine.run(0.0002);
    expect(machine.peek(0xfe4d) & 0x10).toBe(0x10);
  });
});

// The OS counts on this time to queue a block's second byte.
test("the idle 6850 takes a byte after one to two bits, whenever it is written", () => {
  const [BIT_CYCLES, LOOP_CYCLES] = [1664, 16];
  const waits = Array.from({ length: 16 }, (_, step) => {
    const machine = bbcRunning(`${store(0xfe10, 0x85)} | ${store(0xfe08, 0x03, 0x15)} | ldx #${1 + 14 * step}
      wait: nop | nop | dex | bne wait | sta $fe09
      full: inx | bne look | inc 1 | look: lda $fe08 | and #2 | beq full | stx 0`);
    machine.run(0.004);
    return ((machine.peek(0) + 0x100 * machine.peek(1)) * LOOP_CYCLES) / BIT_CYCLES;
  });
  expect(Math.min(...waits)).toBeGreaterThanOrEqual(1);
  expect(Math.max(...waits)).toBeLessThan(2.02);
});

test("the BBC Micro's sound chip makes 125 kHz over its period", () => {
  const machine = bbcRunning(sound(0x8a, 0x0f, 0x90));
  const samples: number[] = [];
  machine.run(0.05);
  machine.speaker.onSamples = (run) => samples.push(...run);
  machine.run(0.1);
  const cycles = samples.filter((sample, at) => sample > 0 && samples[at - 1] <= 0).length;
  expect(cycles / (samples.length / SAMPLE_RATE)).toBeCloseTo(125_000 / 0xfa, 0);
});

describe.each([
  [1200, 0x01],
  [300, 0x02],
] as const)("the BBC Micro's cassette at %i baud", (baud, divide) => {
  const file = { name: "T", kind: "code", data: Uint8Array.of(0x00, 0xff, 0x5a), loadAddress: 0x1900 } as const;
  const tape = acornEncoding(baud).encode([file]);
  const READER = `${store(0xfe08, 0x03, 0x54 | divide)} | ${store(0xfe10, 0x85)} | ldx #0
    carrier: lda $fe08 | and #4 | beq carrier | lda $fe09
    next: lda $fe08 | lsr | bcc next | lda $fe09 | sta $1000,x | inx | jmp next`;

  function read(source: string, pulses = tape.pulses) {
    const machine = bbcRunning(source);
    machine.display.enabled = false;
    machine.deck.insert({ ...tape, pulses });
    machine.deck.play();
    machine.run(1.6 + 280 / baud);
    return machine;
  }

  test("reads a block from a tape that runs 10% fast, and writes it out again", () => {
    const fast = tape.pulses.map((pulse) => Math.round(pulse * 0.9));
    const block = results(read(READER, fast), 27, 0x1000);
    expect([block.slice(0, 3), block.slice(22, 25)]).toEqual([[0x2a, 0x54, 0], [...file.data]]);

    const writer = bbcRunning(`${store(0xfe08, 0x03, 0x14 | divide)} | ${store(0xfe10, 0x85)} | ldx #0
      leader: inc 0 | bne leader | dex | bne leader
      next: lda $fe08 | and #2 | beq next | lda block,x | sta $fe09 | inx | cpx #${block.length} | bne next
      jmp halt | block: .byte ${block}`);
    writer.run(0.4 + 280 / baud);
    expect(acornEncoding(baud).decode(writer.recorder.tape)).toMatchObject([{ ...file, damage: [] }]);
  });

  test("does not move the tape while the motor is off", () => {
    const machine = bbcRunning(store(0xfe10, 0x05));
    machine.deck.insert(tape);
    machine.deck.play();
    machine.run(0.05);
    expect(machine.deck.seconds).toBe(0);
  });
});
