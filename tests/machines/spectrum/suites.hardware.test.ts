import { convertIndexedToRgb, decode } from "fast-png";
import { expect, test } from "vitest";
import { readSnapshot } from "../../../machines/snapshots/files.ts";
import { restoreSnapshot } from "../../../machines/snapshots/snapshot.ts";
import { readTape } from "../../../tapes/cassette/read-tape.ts";
import { switchOn } from "../../support/operator.ts";
import { describeWith, outside, readBytes } from "../../support/outside.ts";
import { realRoms } from "../../support/roms.ts";

const FOR_128K = ["Float128k.tap", "ptime.tap"];
const path = (name) => outside(`${FOR_128K.includes(name) ? "models/programs" : "programs/spectrum"}/${name}`);
const file = (name) => ({ name, bytes: readBytes(path(name)) });

function load(name, options = {}) {
  const { tape, files } = readTape(file(name));
  return switchOn("spectrum", { options }).load(tape, files);
}

function suite(names, title, body) {
  describeWith(names.map(path), names[0], () => test(title, body));
}

for (const name of ["z80full.tap", "z80memptr.tap", "z80ccf.tap"]) {
  suite([name], "all its tests pass", () => {
    const operator = load(name);
    operator.run(3000);
    expect(operator.printed.match(/.*FAILED.*/g)).toBeNull();
    expect(operator.printed).toContain("Result: all tests passed.");
  });
}

suite(["fusetest.tap"], "it passes all but the two cases that it skips on a 48K", () => {
  const operator = load("fusetest.tap");
  operator.run();
  expect(operator.printed).toContain("Machine type: 48K");
  expect(operator.printed.match(/(?<=\.\.\. )\w+/g)).toEqual([...Array(10).fill("passed"), "skipped", "skipped"]);
});

suite(["floatspy.tap"], "its self-test finds no error", () => {
  const operator = load("floatspy.tap").type("t");
  expect(operator.run(1500)).toBe("input");
  expect(operator.printed).toContain("Floating bus  OK  for ULA 48K");
});

suite(["timing_tests_48k.z80"], "it finds early timing, and every case passes", () => {
  const operator = restoreSnapshot(readSnapshot(file("timing_tests_48k.z80")), realRoms("spectrum"));
  operator.machine.display.enabled = false;
  operator.type("\n".repeat(80)).run(1500, () => /Press any Key|tests failed/.test(operator.printed));
  expect(operator.printed).toContain("TYPE1 (Early) timings detected");
  expect(operator.printed.match(/Test.*\n.*\n.*Fail\n.*\n.*/g)).toBeNull();
  expect(operator.printed.match(/ Pass\n-/g)).toHaveLength(72);
  expect(operator.printed).toContain("All Tests Complete 100% Pass");
});

suite(["timing_tests_48k.z80"], "with late timing it finds that, and every case passes", () => {
  const snapshot = { ...readSnapshot(file("timing_tests_48k.z80")), options: { timing: "late" } };
  const operator = restoreSnapshot(snapshot, realRoms("spectrum"));
  operator.machine.display.enabled = false;
  operator.type("\n".repeat(80)).run(1500, () => /Press any Key|tests failed/.test(operator.printed));
  expect(operator.printed).toContain("TYPE2 (Late) timings detected");
  expect(operator.printed.match(/Test.*\n.*\n.*Fail\n.*\n.*/g)).toBeNull();
  expect(operator.printed).toContain("All Tests Complete 100% Pass");
});

suite(["fusetest.tap"], "it passes every case on a 128K", () => {
  const operator = load("fusetest.tap", { model: "128k" });
  operator.run();
  expect(operator.printed).toContain("Machine type: 128K");
  expect(operator.printed.match(/(?<=\.\.\. )\w+/g)).toEqual(Array(12).fill("passed"));
});

suite(["floatspy.tap"], "its self-test finds no error on a 128K", () => {
  const operator = load("floatspy.tap", { model: "128k" }).type("t");
  expect(operator.run(1500)).toBe("input");
  expect(operator.printed).toContain("Floating bus  OK  for ULA 128K");
});

suite(["Float128k.tap"], "the first byte of the screen is on the bus at T-state 14364", () => {
  const operator = load("Float128k.tap", { model: "128k" });
  operator.run(90, () => operator.printed.includes("14373"));
  const read = operator.printed.match(/(?<=^143(6[3-9]|7[0-2]) +)\d+/gm).map(Number);
  expect(read).toEqual([255, 128, 56, 129, 56, 255, 255, 255, 255, 130]);
});

suite(["ptime.tap"], "the screen changes where it does on Brendan Alford's 128K, for twenty T-states", () => {
  const operator = load("ptime.tap", { model: "128k" });
  const { display, keys } = operator.machine;
  operator.run(30);
  display.enabled = true;
  const tap = (key) => {
    keys.press([key]);
    operator.advance(0.1);
    keys.release([key]);
    operator.advance(0.5);
  };
  [..."AAAA"].forEach(tap);
  const bars = Array.from({ length: 20 }, () => {
    tap("Q");
    const firstLine = display.picture.subarray(32 * display.shape.width + 32);
    return [Number(operator.machine.screenText()[3]), firstLine.findIndex((pixel) => pixel & 0xffffff)];
  });
  const widths = [0, 16, 16, ...Array(8).fill(32), ...Array(8).fill(48), 64];
  expect(bars).toEqual(widths.map((width, index) => [14_358 + index, width]));
});

suite(["screen_timing_early.tap", "screen_timing_expected.png"], "it draws its expected picture", () => {
  const operator = load("screen_timing_early.tap").type(" ");
  const { display } = operator.machine;
  operator.run(70);
  display.enabled = true;
  operator.advance(0.1);

  // The expected picture is the paper's top left corner at six times the size, in another palette.
  const expected = decode(file("screen_timing_expected.png").bytes);
  const colours = convertIndexedToRgb(expected);
  const channels = colours.length / (expected.width * expected.height);
  const [scale, cornerX, cornerY, border] = [6, 180, 140, 32];
  const guns = (bytes, at) => [0, 1, 2].map((gun) => Number(bytes[at + gun] > 0x40)).join("");
  const differences = [];
  for (let y = 0; y < expected.height; y++) {
    for (let x = 0; x < expected.width; x++) {
      const [ourX, ourY] = [x - cornerX, y - cornerY].map((offset) => border + Math.floor(offset / scale));
      const ours = guns(display.rgba, 4 * (ourY * display.shape.width + ourX));
      if (ours !== guns(colours, channels * (y * expected.width + x))) differences.push(`${ourX},${ourY}`);
    }
  }
  expect([...new Set(differences)]).toEqual([]);
});
