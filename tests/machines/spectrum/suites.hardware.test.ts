import { convertIndexedToRgb, decode } from "fast-png";
import { expect, test } from "vitest";
import { readSnapshot } from "../../../machines/snapshots/files.ts";
import { restoreSnapshot } from "../../../machines/snapshots/snapshot.ts";
import { readTape } from "../../../tapes/cassette/read-tape.ts";
import { switchOn } from "../../support/operator.ts";
import { describeWith, outside, readBytes } from "../../support/outside.ts";
import { realRoms } from "../../support/roms.ts";

const path = (name) => outside(`programs/spectrum/${name}`);
const file = (name) => ({ name, bytes: readBytes(path(name)) });

function load(name) {
  const { tape, files } = readTape(file(name));
  return switchOn("spectrum").load(tape, files);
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
