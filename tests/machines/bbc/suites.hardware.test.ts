import { expect, test } from "vitest";
import { OSBYTE } from "../../../machines/acorn/rom-map.ts";
import type { Bbc } from "../../../machines/bbc/bbc.ts";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { switchOn } from "../../support/operator.ts";
import { outside, readText } from "../../support/outside.ts";
import { describeWithRoms } from "../../support/roms.ts";
import { discPath, fileOnDisc } from "./disc.ts";

function boot() {
  const operator = switchOn("bbc");
  return { machine: operator.machine as Bbc, operator };
}

function loading(...files: TapeFile[]) {
  const { machine, operator } = boot();
  operator.load(ENCODINGS.bbc.encode(files), files);
  return { machine, operator };
}

const bytesAt = (machine: Bbc, address: number, length: number) =>
  Array.from({ length }, (_, index) => machine.peek(address + index));

for (const disc of ["6502timing", "6502timing1M"]) {
  const suite = () =>
    test("reports no failure", () => {
      const FAILURES_PORT = 0xfcd0;
      const { machine, operator } = loading(fileOnDisc(disc, "$.6502tim"));
      const verdicts: number[] = [];
      const write = machine.writeCycle.bind(machine);
      machine.writeCycle = (address, value) => {
        if (address === FAILURES_PORT) verdicts.push(value);
        write(address, value);
      };
      operator.run(300, () => verdicts.length > 0);
      expect(verdicts, operator.printed).toEqual([0]);
    });
  describeWithRoms("bbc", disc, suite, [discPath(disc)]);
}

const RESULTS = outside("programs/bbc/TestTimingsResults");

describeWithRoms(
  "bbc",
  "TestTimings",
  () =>
    test("prints the 26 rows that a real machine does", () => {
      const { operator } = loading(fileOnDisc("TestTimings", "$.TEST"));
      expect(operator.run(100)).toBe("prompt");
      // A row with no interrupt lists the bytes at address 0, which are BASIC's pointers and depend on PAGE.
      const rowsOf = (text: string) => text.match(/^\w+ \(.*\w/gm).map((row) => row.replace(/^0 \(.*\) */, "0 "));
      expect(rowsOf(operator.printed)).toHaveLength(26);
      expect(rowsOf(operator.printed)).toEqual(rowsOf(readText(RESULTS)));
    }),
  [discPath("TestTimings"), RESULTS],
);

describeWithRoms(
  "bbc",
  "RmwX",
  () =>
    test("leaves what a real machine does", () => {
      const { machine, operator } = boot();
      const { data, loadAddress, startAddress } = fileOnDisc("RmwX", "$.Timings");
      operator.run(5);
      data.forEach((byte, index) => machine.poke(loadAddress + index, byte));
      operator.enter(`CALL ${startAddress}`).run(10);
      expect(Buffer.from(bytesAt(machine, 0x100, 16)).toString("hex")).toBe("160afef2e6daeaea160afef2e5d9cdc1");
    }),
  [discPath("RmwX")],
);

describeWithRoms(
  "bbc",
  "Kevin Edwards's protection",
  () =>
    test.each(["Alien8", "Nightsh", "Jetman"])("decodes %s", (name) => {
      const { machine, operator } = loading(
        fileOnDisc("Protection", `B.${name}`),
        fileOnDisc("Protection", `$.${name}`),
      );
      const verdicts: string[] = [];
      machine.watchpoints.add(0x0e00, () => verdicts.push("decoded"));
      machine.watchpoints.add(OSBYTE, () => machine.cpu.a === 200 && machine.cpu.x === 3 && verdicts.push("gave up"));
      operator.run(60, () => verdicts.length > 0);
      expect(verdicts[0]).toBe("decoded");
    }),
  [discPath("Protection")],
);

/** jsbeeb's tests/integration/via.js, whose BASIC programs come with the bytes that real machines left at &100. */
const VIA_PROGRAMS = outside("programs/bbc/via.js");

describeWithRoms(
  "bbc",
  "the 6522 against real machines",
  () => {
    const cases = readText(VIA_PROGRAMS)
      .split(/^ *it(?:\.skip)?\(/m)
      .slice(1)
      .filter((text) => !text.includes('"Master"'))
      .map((text) => ({
        name: /"(.*?)"/.exec(text)[1],
        lines: /`\n([^`]*)`/.exec(text)[1].replaceAll("${resultAddress}", "&100").split("\n"),
        expected: /expectArray\(\s*testMachine,\s*\[([^\]]*)\]/.exec(text)[1].match(/\w+/g).map(Number),
      }));

    test("finds the programs", () => expect(cases.length).toBeGreaterThan(20));

    test.each(cases)("$name", ({ lines, expected }) => {
      const { machine, operator } = boot();
      const listing = lines.map((line, index) => `${index + 1} ${line || ":"}`).join("\n");
      operator.install(DIALECTS.bbc.tokenise(listing)).enter("RUN").run(30);
      expect(operator.error).toBeNull();
      expect(bytesAt(machine, 0x100, expected.length)).toEqual(expected);
    });
  },
  [VIA_PROGRAMS],
);
