import fc from "fast-check";
import { expect, test } from "vitest";
import { State } from "../../cores/state.ts";
import { createMachine } from "../../machines/models.ts";
import { Operator } from "../../machines/operator/operator.ts";
import { readSnapshot, writeSnapshot } from "../../machines/snapshots/files.ts";
import { restoreSnapshot, takeSnapshot } from "../../machines/snapshots/snapshot.ts";
import { EVERY_MODEL, resolveSpec } from "../../machines/spec.ts";
import { ENCODINGS } from "../../tapes/cassette/encodings/encodings.ts";
import { prepareProgram } from "../../tapes/programs/prepare.ts";
import { aboutToRun } from "../support/operator.ts";
import { comparable, watchOutput } from "../support/output.ts";
import { randomFrom } from "../support/random.ts";
import { describeWithRoms } from "../support/roms.ts";

const RUNS = Number(process.env.TYPEIN_CASES ?? 6);
const BURSTS = 24;
const BURST_SECONDS = 0.004;
const STARTS = 8;
/** No instruction or interrupt takes longer, even on an Electron that waits for its picture. */
const LONGEST_INSTRUCTION_SECONDS = 0.0005;
/** Where each family's chips answer. The Spectrum's are at ports. */
const IO = { bbc: [0xfe00, 0x100], electron: [0xfe00, 0x10], vic20: [0x9000, 0x130], dragon: [0xff00, 0xe0] };

function writeToChip(machine, random) {
  const io = IO[machine.model.id];
  if (io === undefined) machine.writePort(random(0x10000), random(0x100));
  else machine.bus.write(io[0] + random(io[1]), [0, 1, 0xff, random(0x100), random(0x100)][random(5)]);
}

/** The last value of an option fits the most hardware. */
function fullyFitted(config) {
  const offers = Object.entries(resolveSpec(config).offers);
  const options = Object.fromEntries(offers.map(([name, { values }]) => [name, values.at(-1)]));
  return { machine: config.machine, options: { ...options, model: resolveSpec(config).chosen.model } };
}

/** Runs a machine whose ROMs and RAM are noise, with noise written to its chips between bursts. */
function runNoise(usual, seed, fitted, prepare?) {
  const random = randomFrom(seed);
  const { config, sockets } = resolveSpec(fitted ? fullyFitted(usual) : usual);
  const noise = (length) => Uint8Array.from({ length }, () => random(0x100));
  // A Dragon's empty addresses give its ROM's last byte. If that were a prefix, they would all be one long
  // instruction, as on the real 6809. The core's own test holds that even such a one comes to an end.
  const rom = (size) => noise(size).with(-1, 0x20 + random(0xe0));
  const roms = Object.fromEntries(sockets.map(({ role, size }) => [role, { bytes: rom(size) }]));
  const operator = new Operator(createMachine(config, roms));
  const { machine } = operator;
  machine.display.enabled = seed % 3 !== 0;
  prepare?.(machine);
  const output = watchOutput(machine);
  machine.deck.insert(ENCODINGS[usual.machine].encode([prepareProgram("10 REM", usual.machine).file]));
  machine.deck.play();
  noise(0x8000).forEach((byte, address) => machine.poke(address, byte));
  for (let burst = 0; burst < BURSTS; burst++) {
    // Random code soon jams or halts, so it is started again somewhere else.
    if (burst % 4 === 0) machine.reset();
    for (let write = 0; write < 12; write++) writeToChip(machine, random);
    for (let start = 0; start < STARTS; start++) {
      Object.assign(machine.cpu, { pc: random(0x10000) }, "jammed" in machine.cpu && { jammed: false });
      if ("dataBus" in machine.cpu) machine.cpu.dataBus = random(0x10);
      const from = machine.seconds;
      operator.advance(BURST_SECONDS / STARTS);
      expect(machine.seconds - from).toBeLessThan(BURST_SECONDS / STARTS + LONGEST_INSTRUCTION_SECONDS);
    }
  }
  return { operator, machine, roms, outcome: { ...output.digest(), state: comparable(State.save(machine)) } };
}

function forEachSeed(numRuns, check) {
  const property = fc.property(fc.integer({ min: 1, max: 2 ** 31 - 1 }), fc.boolean(), check);
  fc.assert(property, { seed: 1984, numRuns, endOnFailure: true });
}

test.each(EVERY_MODEL)("random code and I/O writes on %j stop on time, and can be saved", (usual) => {
  forEachSeed(RUNS, (seed, fitted) => {
    const { operator, machine, roms } = runNoise(usual, seed, fitted);
    machine.basic.variables();
    const bytes = writeSnapshot(takeSnapshot(operator));
    expect(restoreSnapshot(readSnapshot({ name: "random", bytes }), roms).machine.screenText()).toEqual(
      machine.screenText(),
    );
  });
});

test.each(EVERY_MODEL)("random code on %j does the same with no short cuts", (usual) => {
  forEachSeed(RUNS / 2, (seed, fitted) => {
    const eager = runNoise(usual, seed, fitted, (machine) => machine.catchUpEveryCycle());
    expect(runNoise(usual, seed, fitted).outcome).toEqual(eager.outcome);
  });
});

describeWithRoms("vic20", "VIC-20: code that runs in unfitted memory", () => {
  test("stops at the time limit", () => {
    const operator = aboutToRun("vic20", "10 POKE 36867,0:POKE 37166,127\n20 FOR I=1 TO 50:NEXT\n30 SYS 19532\n");
    expect(operator.run(8)).toBe("time");
    expect(operator.machine.seconds).toBeCloseTo(8, 3);
  });
});
