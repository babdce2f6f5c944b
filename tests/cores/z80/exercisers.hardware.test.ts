import { expect, test } from "vitest";
import { Bus } from "../../../cores/bus.ts";
import { Clock } from "../../../cores/clock.ts";
import { Watchpoints } from "../../../cores/watchpoints.ts";
import { Z80 } from "../../../cores/z80/z80.ts";
import { describeWith, outside, readBytes } from "../../support/outside.ts";

const [WARM_BOOT, BDOS, PROGRAM] = [0x0000, 0x0005, 0x0100];
const PRINT_CHARACTER = 2;
const GROUPS = 67;
/** Each exerciser takes about 47,000 million. */
const MOST_T_STATES = 60e9;

/** Runs a CP/M program that only prints, and returns what it printed. */
function runUnderCpm(program) {
  const [clock, memory] = [new Clock(), new Uint8Array(0x10000)];
  const watchpoints = new Watchpoints(clock);
  const bus = new Bus(clock, memory, {});
  bus.mapReads(0, memory.length, 0);
  bus.mapWrites(0, memory.length, 0);
  bus.mapIdles(0, memory.length, true);
  const cpu = new Z80(bus, watchpoints, undefined);
  memory.set(program, PROGRAM);
  memory.set([0xc9, 0x00, 0xf0], BDOS); // RET, and the top of memory
  let printed = "";
  watchpoints.add(BDOS, () => {
    const text = cpu.c === PRINT_CHARACTER ? [cpu.e] : memory.subarray(cpu.de, memory.indexOf(0x24, cpu.de));
    printed += String.fromCharCode(...text);
  });
  watchpoints.add(WARM_BOOT, () => (clock.deadline = clock.now));
  cpu.pc = PROGRAM;
  clock.deadline = MOST_T_STATES;
  cpu.run();
  return printed;
}

for (const name of ["zexdoc", "zexall"]) {
  const path = outside(`programs/z80/${name}.bin`);
  describeWith([path], name, () => {
    test("every group of instructions gives the real chip's checksum", () => {
      const printed = runUnderCpm(readBytes(path));
      expect(printed).not.toContain("ERROR");
      expect(printed.match(/OK/g)).toHaveLength(GROUPS);
      expect(printed).toContain("Tests complete");
    });
  });
}
