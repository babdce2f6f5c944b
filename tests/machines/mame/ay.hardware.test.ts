import { expect, test } from "vitest";
import { describeWith } from "../../support/outside.ts";
import { listen } from "../../support/probes.ts";
import { bareSpectrum } from "../spectrum/rig.ts";
import { MAME, runInMame } from "./mame.ts";
import { romsForMame, SPECTRUM_128K_ROMS } from "./test-cards.ts";

const SECONDS = 0.25;
/** In samples. The two filters delay the sound by different amounts. */
const MOST_LAG = 100;
const [MIXER, VOLUME, ENVELOPE, SHAPE] = [7, 8, 11, 13];

const enveloped = (shape: number) => ({ 0: 120, [MIXER]: 0x3e, [VOLUME]: 16, [ENVELOPE]: 200, [SHAPE]: shape });

/** One source at a time, since where each tone stands at power-on is chance. */
const SOUNDS = {
  "a tone on A": { 0: 252, [MIXER]: 0x3e, [VOLUME]: 15 },
  "a low tone on C": { 4: 80, 5: 1, [MIXER]: 0x3b, [VOLUME + 2]: 11 },
  noise: { 6: 31, [MIXER]: 0x37, [VOLUME]: 15 },
  "the envelope by itself": { [MIXER]: 0x3f, [VOLUME]: 16, [ENVELOPE]: 20, [SHAPE]: 8 },
  ...Object.fromEntries([0, 10, 11, 13].map((shape) => [`envelope ${shape}`, enveloped(shape)])),
};

/** For each: LD BC,FFFD; LD A,register; OUT (C),A; LD B,BF; LD A,value; OUT (C),A. Then HALT. */
const firmwareFor = (registers: object) => [
  ...Object.entries(registers).flatMap(([register, value]) => [
    0x01,
    0xfd,
    0xff,
    0x3e,
    Number(register),
    0xed,
    0x79,
    0x06,
    0xbf,
    0x3e,
    value,
    0xed,
    0x79,
  ]),
  0x76,
];

/** How the wave changes over 16 samples, which sets aside how each emulator takes out the steady level. */
const changes = (samples: number[]) => samples.slice(16).map((sample, index) => sample - samples[index]);

function correlation(one: number[], other: number[]) {
  const dot = (a: number[], b: number[]) => a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);
  return dot(one, other) / Math.sqrt(dot(one, one) * dot(other, other));
}

describeWith([MAME], "the 128K's sound, against MAME's", () => {
  test.each(Object.entries(SOUNDS))("%s has the same wave", (name, registers) => {
    const machine = bareSpectrum({ model: "128k" }, firmwareFor(registers));
    const { sound } = runInMame(["spec128"], romsForMame(machine, SPECTRUM_128K_ROMS), [{ name }]);
    const [ours, theirs] = [changes(listen(machine, SECONDS)).slice(MOST_LAG), changes(sound)];
    const byLag = Array.from({ length: 2 * MOST_LAG }, (_, lag) =>
      correlation(ours, theirs.slice(lag, lag + ours.length)),
    );
    expect(Math.max(...byLag)).toBeGreaterThan(0.95);
  });
});
