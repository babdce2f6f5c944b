import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { bytesOf } from "../../../tapes/common/bytes.ts";
import { acornEncoding } from "../../../tapes/cassette/encodings/acorn.ts";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { MACHINE_IDS, type MachineId } from "../../../tapes/common/machine-id.ts";
import { tapeFormatsFor, writeFiles, writeTape } from "../../../tapes/cassette/write-tape.ts";
import { switchOn } from "../../support/operator.ts";
import { describeWith, shared } from "../../support/outside.ts";
import { describeWithRoms, romPaths } from "../../support/roms.ts";
import { cassette } from "./cassette.ts";
import { hex, open, triple, tzx, word } from "./examples.ts";
import { loading, memoryOf } from "./loading.ts";

const ANSWER = "1234321";
/** Long enough for several blocks. */
const LISTING = [
  ...Array.from({ length: 12 }, (_, line) => `${line + 1} REM ${"PADDING ".repeat(5).trim()}`),
  "20 PRINT 1111*1111",
].join("\n");

const programFor = (id: MachineId): TapeFile => ({
  name: "SQUARE",
  kind: "basic",
  data: DIALECTS[id].tokenise(LISTING),
});

function printedBy(bytes: Uint8Array, id: MachineId) {
  const operator = loading(open(bytes, id));
  operator.run(120);
  return operator.printed.trim();
}

function inFile<Result>(name: string, bytes: Uint8Array, use: (path: string) => Result) {
  const folder = mkdtempSync(join(tmpdir(), "typein-"));
  try {
    writeFileSync(join(folder, name), bytes);
    return use(join(folder, name));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

for (const id of MACHINE_IDS) {
  describeWithRoms(id, `the ${id} ROM`, () => {
    test.each(tapeFormatsFor(id))("loads our .%s", (format) => {
      expect(printedBy(writeFiles([programFor(id)], id, format), id)).toBe(ANSWER);
    });

    test.each([
      ["inverted, quiet, offset and slow", { gains: [-0.01], offset: 0.3, speed: 0.95 }],
      ["fast, hissing and humming", { rate: 44_100, speed: 1.05, hiss: 0.2, hum: 0.3 }],
    ])("loads a cassette that is %s", (_, faults) => {
      expect(printedBy(cassette(ENCODINGS[id].encode([programFor(id)]), faults), id)).toBe(ANSWER);
    });

    test("SAVEs a signal that goes into every format and loads again", () => {
      const operator = switchOn(id).install(programFor(id).data);
      operator.enter(`${id === "dragon" ? "CSAVE" : "SAVE"} "SQUARE"`).run(120);
      for (const format of tapeFormatsFor(id)) {
        const { files, warnings } = open(writeTape(operator.machine.recorder.tape, id, format), id);
        expect([files.map(({ data }) => hex(data)), warnings], format).toEqual([[hex(programFor(id).data)], []]);
      }
      expect(printedBy(writeTape(operator.machine.recorder.tape, id), id)).toBe(ANSWER);
    });

    test("is not harmed by playing past the end", () => {
      const operator = loading(open(writeFiles([programFor(id)], id), id));
      operator.run(120);
      operator.machine.deck.play();
      operator.advance(5);
      operator.enter("RUN").run(10);
      expect([operator.printed.trim(), operator.error]).toEqual([ANSWER, null]);
    });
  });

  describeWith([shared("oracle/mame-run"), "/usr/games/mame", ...romPaths(id)], `MAME's ${id}`, () => {
    test.each([tapeFormatsFor(id)[0], "wav"])("loads our .%s", (format) => {
      const run = (path: string) => execFileSync(shared("oracle/mame-run"), [id, path, "--seconds", "1"]).toString();
      const { screen, program } = JSON.parse(inFile(`tape.${format}`, writeFiles([programFor(id)], id, format), run));
      expect(program).toBe(hex(programFor(id).data));
      expect(screen.join("\n")).toContain(ANSWER);
    });
  });
}

describeWithRoms("bbc", "the BBC at 300 baud", () => {
  test("loads our tape after *TAPE3", () => {
    const { tape, files } = open(writeTape(acornEncoding(300).encode([programFor("bbc")]), "bbc"));
    const operator = switchOn("bbc").enter("*TAPE3").load(tape, files);
    operator.run(120);
    expect(operator.printed.trim()).toBe(ANSWER);
  });
});

describeWithRoms("dragon", "the Dragon with a .cas file that has no leaders", () => {
  const text: TapeFile = { name: "SQUARE", kind: "text", data: bytesOf(`\r${LISTING.replaceAll("\n", "\r")}\r`) };

  test.each([programFor("dragon"), text])("loads it as $kind", (file) => {
    const stripped = Buffer.from(writeFiles([file], "dragon"))
      .toString("latin1")
      .replace(/U{129,}/g, "U");
    expect(printedBy(bytesOf(stripped), "dragon")).toBe(ANSWER);
  });
});

describeWithRoms("spectrum", "a turbo loader", () => {
  const [LD_BYTES, LD_END, COPY, SCREEN] = [0x0556, 0x0605, 0x8556, 0x4000];
  const PICTURE = new Uint8Array(2000).map((_, index) => index * 37);

  /** The usual way to make one: the ROM's own loader, moved to RAM and given shorter delays. */
  function turboLoader(rom: Uint8Array) {
    const code = rom.slice(LD_BYTES, LD_END);
    const at = (address: number) => address - LD_BYTES;
    for (const call of [0x056c, 0x057b, 0x0582, 0x0591, 0x059b, 0x05ca, 0x05d5, 0x05e3]) code[at(call) + 2] += 0x80;
    const [BIT_THRESHOLD, EDGE_DELAY] = [0x05cf, 0x05e8];
    code[at(BIT_THRESHOLD)] = 0xc2;
    code[at(EDGE_DELAY)] = 0x06;
    // LD IX,SCREEN; LD DE,length; LD A,255; SCF, and then on into the copy.
    const call = [0xdd, 0x21, ...word(SCREEN), 0x11, ...word(PICTURE.length), 0x3e, 0xff, 0x37];
    return {
      name: "turbo",
      kind: "code",
      loadAddress: COPY - call.length,
      data: Uint8Array.from([...call, ...code]),
    } as const;
  }

  test.each(["tzx", "csw", "wav"])("loads at twice the speed after conversion to .%s", (format) => {
    const rom = memoryOf(switchOn("spectrum").machine, 0, LD_END);
    const block = [0xff, ...PICTURE, PICTURE.reduce((sum, byte) => sum ^ byte, 0xff)];
    const turbo = [
      0x11,
      ...[2168, 667, 735, 430, 860, 9001].flatMap(word),
      8,
      ...word(500),
      ...triple(block.length),
      ...block,
    ];
    const { tape } = open(tzx([...writeFiles([turboLoader(rom)], "spectrum", "tzx").subarray(10)], turbo));
    expect(() => writeTape(tape, "spectrum", "tap")).toThrow(/custom loader/);

    const operator = loading(open(writeTape(tape, "spectrum", format)));
    operator.run(60);
    expect(hex(memoryOf(operator.machine, SCREEN, PICTURE.length))).toBe(hex(PICTURE));
  });
});

describeWith(["/usr/bin/tzxlist"], "Fuse's tzxlist", () => {
  test.each(["tap", "tzx"])("reads our .%s", (format) => {
    const bytes = writeFiles([{ ...programFor("spectrum"), autostartLine: 20 }], "spectrum", format);
    const listing = inFile(`tape.${format}`, bytes, (path) => execFileSync("tzxlist", [path]).toString());
    expect(listing).toContain('Program: "SQUARE    " LINE 20');
    expect(listing.match(/\(PASS\)/g)).toHaveLength(2);
  });
});
