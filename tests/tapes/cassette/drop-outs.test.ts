import { describe, expect, test } from "vitest";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { secondsBetween } from "../../../tapes/cassette/signal.ts";
import { TapeBuilder } from "../../../tapes/cassette/tape-builder.ts";
import { writeTape } from "../../../tapes/cassette/write-tape.ts";
import { MACHINE_IDS, type MachineId } from "../../../tapes/common/machine-id.ts";
import type { Tape } from "../../../tapes/common/tape.ts";
import { codeFile, contentsOf, hex, open, seeded } from "./examples.ts";

const TRIALS = Number(process.env.TYPEIN_DROP_OUTS ?? 60);

const linesOf = (count: number) => Array.from({ length: count }, (_, line) => `${line + 1} PRINT "LINE ${line}"`);

function program(id: MachineId, name: string, lines: number): TapeFile {
  return { name, kind: "basic", data: DIALECTS[id].tokenise(linesOf(lines).join("\n")) };
}

function filesFor(id: MachineId): TapeFile[] {
  const text = { name: "TEXT", kind: "text", data: Buffer.from(`${linesOf(35).join("\r")}\r`) } as const;
  return [program(id, "LONG", 40), program(id, "SHORT", 1), codeFile(300), text, program(id, "LAST", 1)];
}

/** A tape on which some seconds have become silence, or whatever pulses `filler` gives. */
function spoiled({ pulses, rate }: Tape, from: number, seconds: number, filler = () => seconds) {
  const tape = new TapeBuilder(rate);
  const [start, end] = [from * rate, (from + seconds) * rate];
  let time = 0;
  pulses.forEach((length, index) => {
    tape.hold(index & 1, Math.max(0, Math.min(length, start - time)));
    if (time <= start && time + length > start) {
      tape.level = index & 1;
      for (let left = seconds, pulse; left > 0; left -= pulse) tape.pulse((pulse = Math.min(left, filler())) * rate);
    }
    time += length;
    tape.hold(index & 1, Math.max(0, Math.min(length, time - end)));
  });
  return tape.finish();
}

const reread = (id: MachineId, tape: Tape) => open(writeTape(tape, id, "csw"), id);

describe.each(MACHINE_IDS)("a recording for the %s", (id) => {
  const files = filesFor(id);
  const tape = ENCODINGS[id].encode(files);
  const sound = reread(id, tape);

  test("has no warning while it is sound", () => {
    expect([contentsOf(sound.files), sound.warnings]).toEqual([contentsOf(files), []]);
  });

  test("is right after a drop-out, or has a warning that says where", () => {
    const random = seeded(MACHINE_IDS.indexOf(id) + 1);
    const length = secondsBetween(tape, 0, tape.pulses.length);
    let spoilt = 0;
    for (let trial = 0; trial < TRIALS; trial++) {
      const [from, seconds] = [random() * length, 0.001 * 2000 ** random()];
      const hiss = trial % 2 ? () => 0.00005 * 40 ** random() : undefined;
      const { files: found, warnings } = reread(id, spoiled(tape, from, seconds, hiss));
      if (String(contentsOf(found)) === String(contentsOf(files))) continue;
      spoilt++;
      const places = warnings.flatMap((warning) => [...warning.matchAll(/at (\d+):(\d\d)/g)]);
      const distances = places.map(([, minute, second]) => Math.abs(60 * Number(minute) + Number(second) - from));
      expect.soft(Math.min(...distances), `${seconds} s from ${from}, trial ${trial}: ${warnings}`).toBeLessThan(12);
    }
    // The VIC-20 mends most from its second copy.
    if (id !== "vic20") expect(spoilt).toBeGreaterThan(0);
  }, 600_000);

  test("warns when all of a short file is lost but the start of its leader", () => {
    const [start, end] = [sound.files[1].firstPulse, sound.files[1].endPulse].map((pulse) =>
      secondsBetween(sound.tape, 0, pulse),
    );
    const { files: found, warnings } = reread(id, spoiled(tape, start + 0.4, end - start - 0.38));
    expect(found.map(({ name }) => name)).toEqual(["LONG", "GAME", "TEXT", "LAST"]);
    expect(warnings).toEqual([expect.stringContaining("cannot be read")]);
  });
});

test.each([
  ["spectrum", 5.5],
  ["vic20", 5.8],
  ["dragon", 1.5],
] as const)("a program for the %s that has lost its header is still offered", (id, headerSeconds) => {
  const file = program(id, "LOST", 20);
  const { files, warnings } = reread(id, spoiled(ENCODINGS[id].encode([file]), 0, headerSeconds));
  expect(files.map(({ kind, data }) => [kind, hex(data)])).toEqual([["basic", hex(file.data)]]);
  expect(warnings).toEqual([expect.stringMatching(/at 0:0\d, a BASIC program has no header/)]);
});
