import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import type { Bbc } from "../../../machines/bbc/bbc.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { bbcRunning, crtc, FAST_BITMAP, latch, SLOW_BITMAP, sound, store, TELETEXT } from "./firmware.ts";

const TAPE = ENCODINGS.bbc.encode([{ name: "T", kind: "data", data: new Uint8Array(8) }]);
const SLICES = 6;
const SLICE_SECONDS = 0.0131;

const byte = fc.nat(255);
const anyOf = fc.constantFrom;
/** Keeps a running sum of what is read, so that any difference stays in RAM. */
const sum = (address: number) => `lda ${address} | adc 0 | sta 0`;

const harmless = fc.oneof(
  byte.map((count) => `ldx #${count} | dex | bne *-1`),
  anyOf(0x30, 0x3c, 0x58, 0x60, 0x7c, 0x7e).map((page) => `inc 1 | ldx 1 | txa | adc 0 | sta ${page << 8},x`),
  byte.map((value) => store(0xfe21, value)),
  fc.tuple(fc.integer({ min: 10, max: 15 }), byte).map(([register, value]) => crtc({ [register]: value })),
  fc.tuple(fc.nat(7), fc.nat(1)).map(([bit, level]) => latch(bit, level)),
  byte.map((value) => sound(value)),
  anyOf(0xfe08, 0xfe09, 0xfe41, 0xfe44, 0xfe4d, 0xfec0).map(sum),
  fc.tuple(anyOf(0xfe09, 0xfe45, 0xfe4c, 0xfec0), byte).map(([address, value]) => store(address, value)),
);
const disruptive = fc.oneof(
  byte.map((value) => store(0xfe20, value)),
  fc.tuple(fc.nat(9), fc.oneof(fc.nat(40), byte)).map(([register, value]) => crtc({ [register]: value })),
  fc.tuple(anyOf(0xfe08, 0xfe10), byte).map(([address, value]) => store(address, value)),
);

/** Firmware that pokes at every chip, in a loop, with interrupts on. */
const programs = fc
  .tuple(
    anyOf(FAST_BITMAP, SLOW_BITMAP, TELETEXT),
    fc.array(harmless, { minLength: 16, maxLength: 24 }),
    fc.array(disruptive, { maxLength: 3 }),
  )
  .map(([mode, steps, upsets]) => {
    upsets.forEach((upset, index) => steps.splice(5 * index, 0, upset));
    return `${mode} | ${store(0xfe4e, 0xd2)} | ${store(0xfe08, 0x03, 0x15)} | ${store(0xfe10, 0x85)} | cli
      again: ${steps.join("|")} | jmp again
      irq: pha | ${sum(0xfe44)} | ${sum(0xfe09)} | ${store(0xfe4d, 0x7f)} | ${store(0xfe08, 0x15)} | pla | rti`;
  });

function switchOn(source: string) {
  const machine = bbcRunning(source);
  for (let address = 0x200; address < 0x8000; address++) machine.bus.memory[address] = (address * address) >> 5;
  machine.deck.insert(TAPE);
  machine.deck.seek(TAPE.pulses.length - 3400);
  machine.deck.play();
  machine.keys.press(["Q"]);
  return machine;
}

/** All that can be seen and heard over some slices, and the state after them. */
function outcome(machine: Bbc, slices: number) {
  const output = createHash("sha1");
  machine.display.onFrame = () => output.update(machine.display.picture);
  machine.speaker.onSamples = (samples) => output.update(samples);
  for (let slice = 0; slice < slices; slice++) machine.run(SLICE_SECONDS);
  const digest = (_: string, value: unknown) =>
    value instanceof Uint8Array ? createHash("sha1").update(value).digest("hex") : value;
  return { state: JSON.parse(JSON.stringify(State.save(machine), digest)), output: output.digest("hex") };
}

const forAnyProgram = (numRuns: number, check: (source: string) => void) =>
  fc.assert(fc.property(programs, check), { seed: 1981, numRuns, endOnFailure: true });

describe("the BBC Micro, whatever a program does", () => {
  test("is the same with lazy chips as with every chip caught up on every cycle", () => {
    forAnyProgram(10, (source) => {
      const eager = switchOn(source);
      eager.catchUpEveryCycle();
      expect(outcome(switchOn(source), SLICES)).toEqual(outcome(eager, SLICES));
    });
  });

  test("carries on from a snapshot as it would have", () => {
    forAnyProgram(8, (source) => {
      const [original, copy] = [switchOn(source), switchOn(source)];
      original.run(3.3 * SLICE_SECONDS);
      copy.run(5 * SLICE_SECONDS);
      State.load(copy, State.save(original));
      expect(outcome(copy, SLICES)).toEqual(outcome(original, SLICES));
    });
  });

  test("reaches the same state when it neither draws nor sounds", () => {
    forAnyProgram(6, (source) => {
      const unseen = switchOn(source);
      unseen.display.enabled = unseen.speaker.enabled = false;
      const stateOf = (machine: Bbc) => ({ ...outcome(machine, SLICES).state, display: 0, speaker: 0 });
      expect(stateOf(unseen)).toEqual(stateOf(switchOn(source)));
    });
  });
});

test.each([
  [FAST_BITMAP, 0x3000],
  [TELETEXT, 0x7c00],
])("a byte that a host puts straight into memory is shown", (mode, start) => {
  const [direct, poked, untouched] = [0, 1, 2].map(() => bbcRunning(mode));
  for (const machine of [direct, poked, untouched]) machine.run(0.2);
  direct.bus.memory[start + 80] = 0x41;
  poked.poke(start + 80, 0x41);
  const [one, other, neither] = [direct, poked, untouched].map((machine) => {
    machine.run(0.08);
    return createHash("sha1").update(machine.display.picture).digest("hex");
  });
  expect(one).toBe(other);
  expect(one).not.toBe(neither);
});
