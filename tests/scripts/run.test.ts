import { decode } from "fast-png";
import { expect, test } from "vitest";
import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { squeezed } from "../support/operator.ts";
import { outside } from "../support/outside.ts";
import { describeWithRoms } from "../support/roms.ts";
import { workplace } from "./command.ts";

const { typein, write, read } = workplace();
const SPECTRUM = ["--machine", "spectrum"];
write("double.bas", '10 INPUT A\n20 PRINT "TWICE";A*2\n30 IF A>0 THEN GOTO 10\n40 RETURN\n');

test("a library program runs on the Spectrum with no ROM supplied", () => {
  const { status, stdout, stderr } = typein("run", "basil", ...SPECTRUM);
  expect([status, stdout, stderr]).toEqual([0, expect.stringContaining("1681"), expect.stringContaining("merged")]);
});

test("--json says why it stopped, what was printed, and what is in memory", () => {
  const result = typein("run", "double.bas", ...SPECTRUM, "--keys", "21\\n", "--peek", "0:2", "--json");
  expect(result.status).toBe(0);
  expect(result.json()).toEqual({
    machine: "spectrum",
    model: "48k",
    stopped: "input",
    screen: ["TWICE42", ...Array(22).fill(""), "L"],
    printed: "TWICE42\n",
    error: null,
    program: expect.stringMatching(/^000a0300ee410d0014/),
    peek: "f3af",
    cycles: expect.any(Number),
    line: null,
    statement: null,
    variables: { A: 21 },
    registers: expect.objectContaining({ iy: 0x5c3a }),
  });
});

test("a BASIC error exits with 1, whether the listing was loaded or typed", () => {
  for (const how of ["tape", "type"]) {
    const result = typein("run", "double.bas", ...SPECTRUM, "--load", how, "--keys", "0\n", "--json");
    expect([result.status, result.json().error]).toEqual([1, { message: "RETURN without GOSUB", line: 40 }]);
  }
});

test("a snapshot taken in mid-load carries on as if it had never stopped", () => {
  const run = (...args) => typein("run", ...args, "--json").json();
  const halfway = run("double.bas", ...SPECTRUM, "--seconds", "6", "--snapshot", "half.state");
  expect([halfway.stopped, Math.round(halfway.cycles / 3_500)]).toEqual(["time", 6000]);
  expect(run("half.state", "--keys", "4\n")).toEqual(run("double.bas", ...SPECTRUM, "--keys", "4\n"));
});

test("--no-run stops at the prompt, where a snapshot then takes commands", () => {
  expect(typein("run", "double.bas", ...SPECTRUM, "--no-run", "--snapshot", "ready.z80", "--json").json().printed).toBe(
    "",
  );
  expect(typein("list", "ready.z80").stdout).toContain('20 PRINT "TWICE";A*2');
  typein("run", "ready.z80", "--snapshot", "ready.typein");
  expect(typein("run", "ready.typein", "--keys", "print 6*7\\n").stdout).toMatch(/^42$/m);
});

test("the screen and what was SAVEd are written out", () => {
  write("saver.bas", '10 BORDER 2:SAVE "me"\n');
  expect(typein("run", "saver.bas", ...SPECTRUM, "--record", "saved.tap", "--screenshot", "shot.png").status).toBe(0);
  expect(typein("list", "saved.tap").stdout).toContain('SAVE "me"');
  expect([...decode(read("shot.png")).data.subarray(0, 4)]).toEqual([0xd7, 0, 0, 0xff]);
});

test("when nothing was SAVEd, an existing file is left alone", () => {
  write("old.tap", "precious");
  const { status, stderr } = typein("run", "double.bas", ...SPECTRUM, "--record", "old.tap");
  expect([status, stderr, read("old.tap").toString()]).toEqual([
    2,
    expect.stringContaining("nothing was SAVEd"),
    "precious",
  ]);
});

test("missing ROMs exit with 3, and are named", () => {
  const { status, stderr } = typein("run", "double.bas", "--machine", "dragon");
  expect([status, stderr]).toEqual([3, expect.stringMatching(/Dragon 32 needs ROMs.*d32\.rom.*typein roms add/s)]);
});

test("bench draws every frame and makes every sample", () => {
  const { speed, frames, samples } = typein("bench", ...SPECTRUM, "--seconds", "2", "--json").json();
  expect([speed > 0, frames, Math.round(samples / 100)]).toEqual([true, 100, 960]);
});

for (const id of MACHINE_IDS.slice(1)) {
  describeWithRoms(id, `${id}: the command`, () => {
    test("makes a tape, and runs it with ROMs from a folder", () => {
      expect(typein("tape", "double.bas", "--machine", id, "-o", `${id}-tape`).status).toBe(0);
      const result = typein(
        "run",
        `${id}-tape`,
        "--machine",
        id,
        "--roms",
        outside("roms"),
        "--keys",
        "21\n",
        "--json",
      ).json();
      expect([result.machine, result.stopped, squeezed(result.screen)]).toEqual([
        id,
        "input",
        expect.stringContaining("TWICE42"),
      ]);
    });
  });
}
