// Lines that have not changed are passed over, and so is catching up for a write that the beam cannot see. A machine
// that catches up on every cycle does neither.
import { expect, test } from "vitest";
import { restoreSnapshot, takeSnapshot } from "../../machines/snapshots/snapshot.ts";
import { aboutToRun } from "../support/operator.ts";
import { watchOutput } from "../support/output.ts";
import { randomFrom } from "../support/random.ts";
import { describeWithRoms } from "../support/roms.ts";

/** Long enough for both of the display's frames to be drawn again. */
const STILL_SECONDS = 0.065;
/** Teletext's red, flash, double height, graphics and background. */
const CONTROL_CODES = [0x81, 0x88, 0x8d, 0x92, 0x9d];

const crtc = (register, value) => [0xfe00, register, 0xfe01, value];
const CURSOR_ON_AND_OFF = [crtc(10, 0x20), crtc(15, 5), crtc(10, 0), crtc(10, 0x20)];
const SPECTRUM_128 = { machine: "spectrum", options: { model: "128k" } };
const DRAGON_MODES = [
  [0xff22, 0xe8],
  [0xffc1, 0],
  [0xff22, 0x90],
  [0xffc3, 0],
];

/** A target, what sets its screen up, where that lies, and changes to its chips, as addresses and values. */
// prettier-ignore
const SCREENS = [
  ["bbc", "MODE 1", 0x3000, 0x5000, [[0xfe21, 0x02], crtc(13, 8), crtc(1, 78), crtc(2, 96), [0xfe20, 0xd4]]],
  ["bbc", "MODE 6", 0x6000, 0x2000, [...CURSOR_ON_AND_OFF, crtc(12, 0x0e), crtc(2, 50), [0xfe40, 0x05]]],
  ["bbc", "MODE 7", 0x7c00, 0x400, [...CURSOR_ON_AND_OFF, crtc(13, 40), crtc(2, 50), crtc(1, 38), crtc(8, 0x90)]],
  ["electron", "MODE 2", 0x3000, 0x5000, [[0xfe08, 0x35], [0xfe03, 0x1c], [0xfe03, 0x10], [0xfe07, 0x28], [0xfe07, 0x18]]],
  ["spectrum", "CLS", 0x4000, 0x1b00, []],
  [SPECTRUM_128, "CLS", 0x4000, 0x1b00, []],
  ["vic20", "REM", 0x1e00, 0x200, [[0x900f, 0x42], [0x9005, 0xf2]]],
  ["dragon", "CLS", 0x400, 0x200, DRAGON_MODES],
  ["dragon", "PMODE 4,1:SCREEN 1,1", 0x600, 0x1800, DRAGON_MODES],
] as const;

/** Gives a digest of the frames so far, after each way of changing the screen. */
function disturb(machine, start, length, changes): string[] {
  const { clock, bus } = machine;
  const random = randomFrom(1986);
  const output = watchOutput(machine);
  const anyByte = () => (random(4) === 0 ? CONTROL_CODES[random(CONTROL_CODES.length)] : random(0x100));
  // The test stands in for the CPU, so that nothing else catches the picture up.
  const race = (writes) => () => {
    for (let write = 0; write < writes; write++) {
      for (let cycles = random(100); cycles > 0; cycles--) bus.read(0);
      clock.ringDueAlarms();
      bus.write(start + random(length), anyByte());
    }
  };
  const flicker = () => {
    const before = Array.from({ length }, (_, at) => machine.peek(start + at));
    const fill = (bytes) => {
      machine.run(0.0001);
      bytes.forEach((byte, at) => machine.poke(start + at, byte));
    };
    fill(before.map(anyByte));
    for (let slice = 0; slice < 150; slice++) machine.run(0.0001);
    fill(before);
  };
  const change = (pairs) => () => {
    for (let at = 0; at < pairs.length; at += 2) bus.write(pairs[at], pairs[at + 1]);
  };
  // The cursor blinks, and teletext flashes.
  const wait = () => machine.run(machine.model.id === "bbc" ? 1 : 0);
  return [race(400), race(3), flicker, race(400), wait, ...changes.map(change), race(400)].map((act) => {
    act();
    machine.run(STILL_SECONDS);
    return output.digest().pictures;
  });
}

for (const [target, setUp, start, length, changes] of SCREENS) {
  describeWithRoms(target, `${JSON.stringify(target)} after ${setUp}`, () => {
    test("shows writes that race the beam as it would with no short cuts", () => {
      const booted = aboutToRun(target, `10 ${setUp}\n20 GOTO 20\n`);
      booted.run(30, () => booted.machine.basic.currentLine() === 20 && booted.jobsLeft === 0);
      const [fast, eager] = [0, 1].map(() => restoreSnapshot(takeSnapshot(booted), booted.machine.roms).machine);
      eager.catchUpEveryCycle();
      expect(disturb(fast, start, length, changes)).toEqual(disturb(eager, start, length, changes));
    });
  });
}
