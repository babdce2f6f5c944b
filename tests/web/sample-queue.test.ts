import { describe, expect, it } from "vitest";
import { SAMPLE_RATE } from "../../machines/io/speaker.ts";
import { SampleQueue } from "../../web/player/audio/sample-queue.ts";

const BLOCK = 128;

/** Plays for `seconds` by the sound card's clock. The worker sends what is due after each gap, in milliseconds. */
function play(seconds: number, gapAfter: (turn: number) => number, workerRate = 1) {
  const queue = new SampleQueue();
  let [sent, turn, nextTurn] = [0, 0, 0];
  for (let sample = 0; sample < seconds * SAMPLE_RATE; sample += BLOCK) {
    if (sample >= nextTurn) {
      const due = Math.floor(sample * workerRate);
      queue.push(new Float32Array(due - sent).fill(0.5));
      sent = due;
      nextTurn += (gapAfter(turn++) * SAMPLE_RATE) / 1000;
    }
    queue.pull(new Float32Array(BLOCK));
  }
  return queue;
}

describe("the sample queue", () => {
  it("rides out turns that come 60 ms late", () => {
    const { report } = play(10, (turn) => (turn % 50 === 49 ? 68 : 8));
    expect(report).toMatchObject({ underruns: 0, peak: 0.5 });
    expect(report.played / SAMPLE_RATE).toBeCloseTo(9.92, 1);
  });

  it("counts a gap that it cannot hide, and starts again", () => {
    const { report } = play(2, (turn) => (turn === 50 ? 200 : 8));
    expect(report.underruns).toBe(1);
    expect(report.played / SAMPLE_RATE).toBeGreaterThan(1.7);
  });

  it.each([0.998, 1.002])("follows a worker whose clock runs at %s of the sound card's", (rate) => {
    const queue = play(60, () => 8, rate);
    const { underruns, played } = queue.report;
    queue.pull(new Float32Array(SAMPLE_RATE));
    expect(underruns).toBe(0);
    expect(Math.abs((queue.report.played - played) / SAMPLE_RATE - 0.08)).toBeLessThan(0.02);
  });

  it("does not count a pause as a gap", () => {
    const queue = play(1, () => 8);
    queue.rest();
    const silence = new Float32Array(SAMPLE_RATE);
    queue.pull(silence);
    expect([silence[0], silence.at(-1), queue.report.underruns]).toEqual([0.5, 0, 0]);
  });

  it("has as much in hand as ever after a rest too short to empty it", () => {
    const queue = play(1, () => 8);
    queue.rest();
    queue.pull(new Float32Array(0.06 * SAMPLE_RATE));
    queue.push(new Float32Array(BLOCK));
    queue.pull(new Float32Array(0.06 * SAMPLE_RATE));
    expect(queue.report.underruns).toBe(0);
  });

  it("drops a backlog rather than lag the picture", () => {
    const queue = new SampleQueue();
    queue.push(new Float32Array(SAMPLE_RATE / 2).fill(1));
    queue.pull(new Float32Array(SAMPLE_RATE));
    expect(queue.report.played / SAMPLE_RATE).toBeCloseTo(0.08, 2);
  });
});
