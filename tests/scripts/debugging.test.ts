import { expect, test } from "vitest";
import { workplace } from "./command.ts";

const { typein, write } = workplace();
const run = (...args) => typein("run", ...args, "--machine", "spectrum");
write("share.bas", '10 LET S$="HI"\n20 FOR I=1 TO 3:READ D\n30 PRINT 60/D\n40 NEXT I\n50 DATA 4,5,0\n');
write(
  "loader.bas",
  "10 FOR A=32768 TO 32773:READ B:POKE A,B:NEXT A\n20 RANDOMIZE USR 32768\n30 DATA 62,65,50,64,156,201\n",
);

test("a line stops it the Nth time, and a snapshot of that moment carries on to the same end", () => {
  const { status, json } = run("share.bas", "--break-line", "30", "--hits", "2", "--snapshot", "at.typein", "--json");
  expect(json()).toMatchObject({ stopped: "break", line: 30, printed: "15\n", variables: { S$: "HI", I: 2, D: 5 } });
  expect(status).toBe(0);
  const end = ({ screen, error, cycles }) => ({ screen, error, cycles });
  expect(end(run("at.typein", "--json").json())).toEqual(end(run("share.bas", "--json").json()));
});

test("a variable stops it after the statement that changes it", () => {
  const { json } = run("share.bas", "--break-variable", "D", "--if", "D<4", "--json");
  expect(json()).toMatchObject({ stopped: "break", line: 30, statement: "PRINT 60/D", variables: { I: 3, D: 0 } });
});

test("it goes back from an error, by statements or to where a variable was set", () => {
  const { status, json, stderr } = run("share.bas", "--back", "2", "--json");
  expect(json()).toMatchObject({ stopped: "break", error: null, line: 20, statement: "READ D", variables: { D: 5 } });
  expect([status, stderr]).toEqual([
    0,
    "going back from Number too big in line 30\nstopped in line 20, before READ D\n",
  ]);
  expect(run("share.bas", "--last-set", "D").stderr).toContain("50 DATA 4,5,0\n            ^\n");
});

test("a write is the program's and not the RAM test's, and the code can then be disassembled", () => {
  const { json } = run("loader.bas", "--break-write", "40000", "--peek", "40000:1", "--snapshot", "mc.z80", "--json");
  expect(json()).toMatchObject({ stopped: "break", line: null, peek: "41", registers: { pc: 32773, a: 65 } });
  expect(typein("disassemble", "mc.z80", "--from", "0x8000", "--count", "3").stdout).toBe(
    "8000  3E 41     LD A,$41\n8002  32 40 9C  LD ($9C40),A\n8005  C9        RET\n",
  );
});

test("an instruction that only the loading runs still stops it", () => {
  expect(run("share.bas", "--break", "LD-BYTES", "--json").json().registers.pc).toBe(0x0556);
});

test("a tape in parts is disassembled once they have all loaded", () => {
  write("maker.bas", '10 POKE 32768,118:SAVE "a" LINE 20:SAVE "b" CODE 32768,1:STOP\n20 LOAD ""CODE\n');
  run("maker.bas", "--record", "parts.tap");
  expect(typein("disassemble", "parts.tap", "--from", "32768", "--count", "1").stdout).toBe("8000  76  HALT\n");
});

test("a breakpoint that is not met says so", () => {
  const { status, stderr, json } = run("loader.bas", "--break-line", "20", "--hits", "2", "--json");
  expect([status, json().stopped, stderr]).toEqual([0, "prompt", "the breakpoint was met only once\n"]);
});

test.each([
  [["--break-line", "35"], "the program has no line 35"],
  [["--break-variable", "Q"], "the program has no variable Q"],
  [["--break", "C000"], "write 0xC000 for hexadecimal"],
  [["--break-line", "30", "--if", "D="], "in the condition D=: it ends too soon"],
  [["--hits", "2"], "--hits goes with a breakpoint"],
  [["--back", "0"], "Give a whole number from 1"],
  [["--back", "99"], "only 10 statements were begun"],
])("%j is refused", (options, why) => {
  const { status, stderr } = run("share.bas", ...options);
  expect([status, stderr]).toEqual([2, expect.stringContaining(why)]);
});
