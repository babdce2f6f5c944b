import { join } from "node:path";
import { expect, test } from "vitest";
import { HALF, PARITY, XY } from "../../../cores/z80/flags.ts";
import { bareSpectrum } from "../../machines/spectrum/rig.ts";
import { describeWith, readText, VECTORS } from "../../support/outside.ts";
import { z80Rig } from "./rig.ts";

const FOLDER = join(VECTORS, "z80-fuse");
const PAIRS = "af bc de hl alternateAf alternateBc alternateDe alternateHl ix iy sp pc memptr".split(" ");

/**
 * These stop a block instruction between repeats, and Fuse predates what is now known of the flags and MEMPTR there.
 * The single-step vectors check those; here the rest must hold.
 */
const STOPPED_BETWEEN_REPEATS = ["edb2_1", "edb3_1", "edb9_2", "edba_1", "edbb_1"];
/** Fuse times the offset of a relative jump that is not taken, but does not log reading it: the T-state of each. */
const UNLOGGED_READS = { "10": 131, "20_2": 7, "28_1": 7, "30_2": 7, "38_1": 7 };

const hex = (value, digits) => value.toString(16).padStart(digits, "0");
const words = (line) => line.trim().split(/\s+/);

function readCases(file) {
  const blocks = readText(join(FOLDER, file))
    .trim()
    .split(/\n\s*\n/);
  return blocks.map((block) => {
    const [name, ...lines] = block.split("\n");
    const events = lines.filter((line) => line.startsWith(" ")).map((line) => words(line).join(" "));
    const [pairs, others, ...memory] = lines.slice(events.length).map(words);
    const [i, r, iff1, iff2, interruptMode, halted] = others.map((word) => parseInt(word, 16));
    const registers = {
      ...Object.fromEntries(PAIRS.map((pair, index) => [pair, parseInt(pairs[index], 16)])),
      ...{ i, r, iff1: iff1 === 1, iff2: iff2 === 1, interruptMode, halted: halted === 1 },
    };
    const runs = memory
      .filter((run) => run.length > 1)
      .map((run) => run.slice(0, -1).map((word) => parseInt(word, 16)));
    return { name, events, registers, length: Number(others[6]), runs };
  });
}

const spectrum = bareSpectrum();

/** Puts a port cycle through the Spectrum's own code, and logs when its ULA could stall it and when the data moves. */
function portEvents(kind, start, port, value) {
  const { clock } = spectrum;
  const events = [];
  const log = (event) => events.push(`${start + clock.now} ${event}`);
  const { contendedTicks, finishPortCycle } = Object.getPrototypeOf(spectrum);
  Object.assign(spectrum, {
    contendedTicks: (length) => (log(`PC ${hex(port, 4)}`), contendedTicks.call(spectrum, length)),
    finishPortCycle: () => (log(`${kind} ${hex(port, 4)} ${hex(value, 2)}`), finishPortCycle.call(spectrum, port)),
  });
  clock.now = 0;
  if (kind === "PR") spectrum.readPort(port);
  else spectrum.writePort(port, value);
  expect(clock.now).toBe(4);
  return events;
}

function asFuseEvents(log, end) {
  return log.flatMap(([kind, start, address, value], index) => {
    if (kind === "in" || kind === "out") return portEvents(kind === "in" ? "PR" : "PW", start, address, value);
    const check = `${start} MC ${hex(address, 4)}`;
    if (kind === "idle") return [check];
    const finish = log[index + 1]?.[1] ?? end;
    return [check, `${finish} ${kind === "read" ? "MR" : "MW"} ${hex(address, 4)} ${hex(value, 2)}`];
  });
}

describeWith([FOLDER], "Fuse's Z80 tests", () => {
  const results = readCases("tests.expected");
  test.each(readCases("tests.in").map((start, index) => [start.name, start, results[index]]))(
    "%s",
    (name, start, end) => {
      const rig = z80Rig();
      const { cpu, clock, memory } = rig;
      // Fuse's memory holds this pattern wherever a test does not set it.
      for (let address = 0; address < memory.length; address++) memory[address] = [0xde, 0xad, 0xbe, 0xef][address & 3];
      for (const [address, ...bytes] of start.runs) memory.set(bytes, address);
      Object.assign(cpu, start.registers);
      const expectedMemory = memory.slice();
      for (const [address, ...bytes] of end.runs) expectedMemory.set(bytes, address);

      while (clock.now < start.length || cpu.pendingPrefix !== 0) cpu.step();

      const events = asFuseEvents(rig.log, clock.now).filter(
        (event) => !event.startsWith(`${UNLOGGED_READS[name]} MR`),
      );
      expect(events).toEqual(end.events);
      expect(clock.now).toBe(end.length);
      expect(Buffer.compare(memory, expectedMemory)).toBe(0);
      const expected = { ...end.registers };
      // Fuse leaves PC on a HALT; the chip has moved past it.
      if (expected.halted) expected.pc++;
      if (STOPPED_BETWEEN_REPEATS.includes(name)) {
        const revised = XY | HALF | PARITY;
        expected.af = (expected.af & ~revised) | (cpu.af & revised);
        expected.memptr = expected.pc + 1;
      }
      for (const [register, value] of Object.entries(expected)) expect(cpu[register], register).toBe(value);
    },
  );
});
