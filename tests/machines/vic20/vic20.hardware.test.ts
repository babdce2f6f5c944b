import { expect, test } from "vitest";
import { programAt } from "../../../tapes/cassette/encodings/commodore.ts";
import { vic20Model } from "../../../machines/vic20/model.ts";
import { switchOn } from "../../support/operator.ts";
import { outside, readBytes } from "../../support/outside.ts";
import { describeWithRoms } from "../../support/roms.ts";

const NTSC = { machine: "vic20", options: { model: "ntsc" } } as const;
/** A program ends by writing here: 0 if all that it measured was as on the real machine. */
const VERDICT = 0x910f;

const usual = (name: string) => outside(`programs/vic20/${name}.prg`);
const more = (name: string) => outside(`programs/vic20-more/${name}`);
const forModels = (name: string) => outside(`models/programs/${name}`);

const VIAVARIOUS = ["1", "2", "3", "3a", "4", "4a", "5", "5a", "9", "10", "11", "12", "13", "20", "21"];
const VIA_PROGRAMS = [...VIAVARIOUS.map((number) => `via${number}`), "viasr04", "viasr10", "viasr18ifr"];
const SHIFT_PROGRAMS = ["00", "04", "08", "0c", "10", "14", "18", "1c"].flatMap((mode) =>
  ["", "exp", "iex", "ifr"].map((variant) => `viasr${mode}${variant}`),
);
const MORE_VIA_PROGRAMS = [
  ...SHIFT_PROGRAMS.filter((name) => !VIA_PROGRAMS.includes(name)),
  ...["main", "main-exp"],
  ...[1, 2].flatMap((via) => [`via${via}crash`, `bandits-via${via}`, `bandits-via${via}-8k`, `bugvicevia${via}`]),
  ...["irq", "nmi", "irq-8k", "nmi-8k"].map((variant) => `irqnmi-vic20${variant}`),
].map((name) => `${name}.prg`);

function readProgram(path: string) {
  const bytes = readBytes(path);
  return programAt(bytes[0] + 256 * bytes[1], "", bytes.subarray(2));
}

function start(path: string, options = {}) {
  const file = readProgram(path);
  return switchOn("vic20", { options: { ...vic20Model.optionsFor([file]).options, ...options } })
    .install(file.data)
    .enter("RUN");
}

function plugIn(path: string) {
  const operator = switchOn("vic20");
  operator.machine.insert("cartridge", { name: path, bytes: readBytes(path) });
  return operator;
}

/** Some programs repeat theirs. */
function verdictsOf(operator) {
  const { board } = operator.machine.bus;
  const { writeCycle } = board;
  const verdicts = new Set<number>();
  board.writeCycle = (address, value) => {
    if (address === VERDICT) verdicts.add(value);
    writeCycle(address, value);
  };
  operator.run(30, () => verdicts.size > 0);
  return [...verdicts];
}

/** `from` passes over the start of the dump. */
function expectTiming(operator, dump: string, from = 0) {
  operator.run(60, () => operator.printed.includes("RESULT"));
  const { loadAddress, data } = readProgram(dump);
  expect(operator.printed).toContain("STABILITY: PASSED");
  expect(operator.machine.basic.bytes(loadAddress, data.length).subarray(from)).toEqual(data.subarray(from));
}

describeWithRoms(
  "vic20",
  "VICE's VIC-20 test programs",
  () => {
    test.each(VIA_PROGRAMS)("%s passes by its own verdict", (name) => {
      expect(verdictsOf(start(usual(name)))).toEqual([0]);
    });

    test("timing.prg measures the raster and the fetches as on a real 6561E", () => {
      expectTiming(start(usual("timing")), usual("dump6561e"));
    });

    test("vic20-pass.crt starts itself", () => {
      expect(verdictsOf(plugIn(forModels("vic20-pass.crt")))).toEqual([0]);
    });

    test("unconnected.prg gets its reference in every row that it samples while the chip is fetching", () => {
      const operator = start(more("unconnected.prg"));
      const { machine } = operator;
      // Each row takes 47 lines. The border is taller than that, and there the chip leaves the bus alone.
      const agreeing = Array.from({ length: 8 }, () => {
        operator.type(" ").run(5);
        expect(machine.screenText()[12]).toBe("PRESS A KEY TO RESTART");
        machine.run(0.0025);
        return machine.screenText().filter((row) => /: (...) - \1\//.test(row)).length;
      });
      expect(Math.min(...agreeing)).toBeGreaterThanOrEqual(7);
      expect(Math.max(...agreeing)).toBe(10);
    });
  },
  [...[...VIA_PROGRAMS, "timing", "dump6561e"].map(usual), forModels("vic20-pass.crt"), more("unconnected.prg")],
);

describeWithRoms(
  "vic20",
  "the rest of VICE's programs for the VIAs, and for RAM at power-on",
  () => {
    test.each(MORE_VIA_PROGRAMS)("%s passes by its own verdict", (name) => {
      expect(verdictsOf(start(more(name)))).toEqual([0]);
    });

    test("via_wrap2.prg measures its reference, once and continuously", () => {
      const operator = start(more("via_wrap2.prg"));
      operator.run(5);
      const rows = operator.machine.screenText();
      expect(rows[3]).toMatch(/^JIHG/);
      expect([rows.slice(7, 9), rows.slice(11, 13)]).toEqual([rows.slice(3, 5), rows.slice(3, 5)]);
    });

    test.each(["ae.crt", "jellymonsters.crt"])("%s finds what its game needs in RAM", (name) => {
      expect(verdictsOf(plugIn(more(name)))).toEqual([0]);
    });
  },
  [...MORE_VIA_PROGRAMS, "via_wrap2.prg", "ae.crt", "jellymonsters.crt"].map(more),
);

describeWithRoms(
  NTSC,
  "VICE's NTSC timing program",
  () => {
    test("measures the raster and the fetches as on a real 6560-101", () => {
      // The dump starts with the name of the program's revision, which was another.
      expectTiming(start(forModels("timing_ntsc.prg"), NTSC.options), forModels("dump6560-101.prg"), 0x10);
    });
  },
  ["timing_ntsc.prg", "dump6560-101.prg"].map(forModels),
);

/** Each takes one sample in a frame, a cycle later every time. */
const FIELD_SCANS = [
  ["test9003nolace.prg", "9003-nolace", 300],
  ["test9003top.prg", "9003lacetop", 600],
  ["test9003bot.prg", "9003lacebot", 600],
] as const;

describeWithRoms(
  NTSC,
  "Michael Kircher's field scanner",
  () => {
    test.each(FIELD_SCANS)("%s finds the raster of a real 6560 on every cycle", (program, dump, seconds) => {
      const operator = start(more(program), { ...NTSC.options, expansion: "24k" });
      operator.run(5);
      operator.machine.run(seconds);
      const { loadAddress, data } = readProgram(more(dump));
      expect(operator.machine.basic.bytes(loadAddress, data.length)).toEqual(data);
    });
  },
  FIELD_SCANS.flatMap(([program, dump]) => [more(program), more(dump)]),
);
