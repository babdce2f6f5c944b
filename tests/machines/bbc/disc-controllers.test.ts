import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Clock } from "../../../cores/clock.ts";
import { State, StateError } from "../../../cores/state.ts";
import { DfsDisc } from "../../../machines/bbc/discs/dfs-disc.ts";
import { formatTrack } from "../../../machines/bbc/discs/dfs-track.ts";
import { DiscSystem } from "../../../machines/bbc/discs/disc-system.ts";

const IMAGE = Uint8Array.from({ length: 4 * 2560 }, (_, index) => (index >> 8) * 3 + index);
const sectorOf = (image: Uint8Array, number: number) => [...image.subarray(256 * number, 256 * (number + 1))];
const [CELL, MILLISECOND, TURN] = [128, 2000, 400_000];
const ROM_FOR_1770 = Uint8Array.of(0x8d, 0x86, 0xfe);

/** A controller with a disc in drive 0, and a processor that answers each interrupt on the tick that it comes. */
function bench(rom = new Uint8Array()) {
  const clock = new Clock();
  let interrupt = false;
  const system = new DiscSystem(clock, (level) => (interrupt = level), rom);
  system.insert(0, { name: "test.ssd", bytes: IMAGE });
  const chip = system.controller;
  const wait = (ticks: number, until = () => false) => {
    for (const end = clock.now + ticks; clock.now < end && !until();) {
      clock.now = Math.min(end, Math.max(clock.now, clock.deadline));
      clock.ringDueAlarms();
    }
  };
  /** Moves bytes through the data register until the command ends. */
  const transfer = (register: number, wantsData: () => boolean, bytes?: number[]) => {
    const [read, times] = [[], []];
    for (wait(20 * TURN, () => interrupt); interrupt && wantsData(); wait(20 * TURN, () => interrupt)) {
      if (bytes) chip.write(register, bytes[times.length] ?? 0xff);
      else read.push(chip.read(register));
      times.push(clock.now);
    }
    return { read, times };
  };
  return {
    clock,
    system,
    chip,
    wait,
    transfer,
    interrupted: () => interrupt,
    image: () => system.discIn(0).contents(),
  };
}

function intel() {
  const parts = bench();
  const { chip, transfer } = parts;
  const send = (command: number, ...parameters: number[]) => {
    chip.write(0, command);
    for (const parameter of parameters) chip.write(1, parameter);
  };
  const run = (command: number[], bytes?: number[]) => {
    send(command[0], ...command.slice(1));
    return { ...transfer(4, () => (chip.peek(0) & 4) !== 0, bytes), result: chip.read(1) };
  };
  // Steps of 8 ms, 16 ms to settle, 3 idle turns; no bad tracks; no DMA; the motor on, and its status read.
  send(0x35, 0x0d, 4, 8, 0x30);
  send(0x35, 0x10, 0xff, 0xff, 0);
  send(0x3a, 0x17, 0xc1);
  send(0x7a, 0x23, 0x48);
  send(0x6c);
  return { ...parts, send, run };
}

function westernDigital() {
  const parts = bench(ROM_FOR_1770);
  const { chip, transfer } = parts;
  chip.write(0, 0x29);
  const run = (command: number, bytes?: number[]) => {
    chip.write(4, command);
    return { ...transfer(7, () => command >= 0x80 && (chip.peek(4) & 2) !== 0, bytes), status: chip.read(4) };
  };
  return { ...parts, run };
}

const counting = (length: number) => Array.from({ length }, (_, index) => (255 - index) & 0xff);

test("a track has the checksums that a real one does", () => {
  const cells = formatTrack(0, new Uint8Array(256).fill(0xe5));
  expect([...cells.subarray(21, 30)]).toEqual([0, 0x1fe, 0, 0, 0, 1, 0xf1, 0xd3, 0xff]);
  expect([...cells.subarray(302, 305)]).toEqual([0xe5, 0xa4, 0x0c]);
});

describe("the 8271", () => {
  test("reads sectors, a byte every 64 microseconds", () => {
    const { read, times, result } = intel().run([0x53, 2, 3, 0x22]);
    expect(read).toEqual([...sectorOf(IMAGE, 23), ...sectorOf(IMAGE, 24)]);
    expect([result, times[255] - times[0]]).toEqual([0, 255 * CELL]);
  });

  test("takes the times that it was given to step and settle", () => {
    const { run, clock } = intel();
    expect(run([0x69, 10]).result).toBe(0);
    expect(clock.now).toBe((10 * 8 + 16) * MILLISECOND);
  });

  test("writes a sector, and skips a deleted one unless it is asked for", () => {
    const { run, image } = intel();
    expect(run([0x4f, 1, 9, 0x21], counting(256)).times).toHaveLength(256);
    expect(sectorOf(image(), 19)).toEqual(counting(256));
    expect(run([0x53, 1, 9, 0x21])).toMatchObject({ read: [], result: 0x20 });
    expect(run([0x57, 1, 9, 0x21])).toMatchObject({ read: counting(256), result: 0x20 });
  });

  test("formats a track with any IDs, and reads them from the index", () => {
    const { run } = intel();
    const ids = [7, 3, 5].flatMap((sector) => [1, 0, sector, 2]);
    expect(run([0x63, 1, 21, 0x43, 0, 16], ids).result).toBe(0);
    expect(run([0x5b, 1, 0, 3]).read).toEqual(ids);
    expect(run([0x53, 1, 3, 0x41])).toMatchObject({ read: Array(512).fill(0xe5), result: 0 });
  });

  test("reports a missing sector, a wrong size and an empty drive", () => {
    const { run } = intel();
    expect(
      [
        [0x53, 0, 10, 0x21],
        [0x52, 0, 0],
        [0x93, 0, 0, 0x21],
      ].map((command) => run(command).result),
    ).toEqual([0x18, 0x0e, 0x10]);
  });

  test("gives up on a byte that is not taken", () => {
    const { send, wait, chip } = intel();
    send(0x53, 0, 0, 0x21);
    wait(TURN);
    expect([chip.read(0), chip.read(1)]).toEqual([0x18, 0x0a]);
  });

  test("stops the motor after its idle turns", () => {
    const { send, wait, chip } = intel();
    wait(3 * TURN);
    send(0x7d, 0x23);
    expect(chip.read(1) & 0x08).toBe(0);
  });
});

describe("the 1770", () => {
  test("spins up for six turns, seeks, and reads to the end of the track", () => {
    const { run, chip, clock } = westernDigital();
    chip.write(7, 3);
    expect(run(0x11).status & ~2).toBe(0xa0);
    expect(clock.now).toBe(6 * TURN + 3 * 12 * MILLISECOND + 64);
    chip.write(6, 8);
    expect(run(0x90)).toMatchObject({ read: [...sectorOf(IMAGE, 38), ...sectorOf(IMAGE, 39)], status: 0x90 });
  });

  test("writes a deleted sector", () => {
    const { run, image } = westernDigital();
    expect(run(0xa1, counting(256)).status).toBe(0x80);
    expect(sectorOf(image(), 1)).toEqual(counting(256));
    expect(run(0x80)).toMatchObject({ read: counting(256), status: 0xa0 });
  });

  test("writes a track, making its marks and checksums, and reads it back", () => {
    const { run } = westernDigital();
    const lead = [...Array(11).fill(0xff), ...Array(6).fill(0)];
    run(0xf0, [...lead, 0xfe, 0, 0, 0, 1, 0xf7, ...lead, 0xfb, ...Array(256).fill(0xe5), 0xf7]);
    expect(run(0xc0).read).toEqual([0, 0, 0, 1, 0xf1, 0xd3]);
    expect(run(0x80)).toMatchObject({ read: Array(256).fill(0xe5), status: 0x80 });
    expect(run(0xe0).read.slice(16, 25)).toEqual([0, 0xfe, 0, 0, 0, 1, 0xf1, 0xd3, 0xff]);
  });

  test("carries on past lost data, finds nothing in double density, and stops its motor", () => {
    const { run, chip, wait } = westernDigital();
    chip.write(4, 0x88);
    wait(2 * TURN);
    expect([chip.read(4), chip.read(7)]).toEqual([0x86, IMAGE[511]]);
    chip.write(0, 0x21);
    expect(run(0x80)).toMatchObject({ read: [], status: 0x90 });
    wait(10 * TURN);
    expect(chip.read(4)).toBe(0x10);
  });

  test("holds an immediate interrupt until it is cancelled", () => {
    const { chip, wait, interrupted } = westernDigital();
    chip.write(4, 0xd8);
    wait(CELL);
    chip.read(4);
    expect(interrupted()).toBe(true);
    chip.write(4, 0xd0);
    wait(CELL);
    chip.read(4);
    expect(interrupted()).toBe(false);
  });
});

test.each([
  ["8271", intel],
  ["1770", westernDigital],
])("the %s, whatever it is sent, carries on from its saved state as it would have", (_, build) => {
  const step = fc.tuple(
    fc.constantFrom(0, 1, 1, 1, 4, 4, 6, 7),
    fc.oneof(fc.nat(255), fc.constantFrom(0, 0x29, 0x4b, 0x63)),
    fc.constantFrom(0, 0, CELL, 50_000, TURN),
  );
  const steps = fc.array(step, { minLength: 30, maxLength: 30 });
  const play = ({ chip, wait, system }, moves) => {
    for (const [address, value, ticks] of moves) {
      chip.write(address, value);
      wait(ticks);
    }
    return State.save(system);
  };
  const property = fc.property(steps, steps, (before, after) => {
    const [original, copy] = [build(), build()];
    State.load(copy.system, play(original, before));
    State.load(copy.clock, State.save(original.clock));
    expect(play(copy, after)).toEqual(play(original, after));
  });
  fc.assert(property, { seed: 1982, numRuns: 40 });
});

test("a disc saves only the tracks that were written, and refuses damaged ones", () => {
  const { run, system } = intel();
  run([0x4b, 1, 0, 0x21], counting(256));
  const saved = State.save(system.discIn(0));
  const written = saved.written as Uint8Array;
  expect(written.length).toBeLessThan(2560);
  const load = (bytes) => State.load(new DfsDisc({ name: "", bytes: IMAGE }), { ...saved, written: bytes });
  load(written);
  for (const bytes of [written.subarray(0, 99), written.with(0, 200), written.with(3, 0xff)]) {
    expect(() => load(bytes)).toThrow(StateError);
  }
});
