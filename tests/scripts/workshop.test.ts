import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readSpectrumRom } from "../../scripts/build/spectrum-rom.ts";
import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { writeFiles } from "../../tapes/cassette/write-tape.ts";
import { describeWith, shared } from "../support/outside.ts";
import { COMMAND, ROOT, workplace } from "./command.ts";

const { typein, path, write, read } = workplace();
const LISTING = '10 REM HELLO\n20 PRINT "HELLO"\n';
write("hello.bas", LISTING);

test.each(MACHINE_IDS)("a listing goes to tape, to WAV and back on the %s, with no ROM", (machine) => {
  expect(typein("tape", "hello.bas", "--machine", machine, "-o", machine).status).toBe(0);
  expect(typein("convert", machine, `${machine}.wav`).status).toBe(0);
  expect(typein("list", `${machine}.wav`)).toMatchObject({
    status: 0,
    stdout: LISTING,
    stderr: expect.stringContaining('"HELLO": BASIC'),
  });
});

test("several tapes in an archive offer a choice", () => {
  typein("tape", "hello.bas", "--machine", "vic20", "-o", "b.tap");
  typein("tape", "BASIL", "--machine", "spectrum", "-o", "a.tap");
  write(
    "two.zip",
    zipSync({ "README.TXT": Buffer.from("Enjoy."), "SIDE A.TAP": read("a.tap"), "SIDE B.TAP": read("b.tap") }),
  );
  expect(typein("list", "two.zip")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/--pick.*SIDE A.TAP\s+SIDE B.TAP/s),
  });
  expect(typein("list", "two.zip", "--pick", "side b.tap").stdout).toBe(LISTING);
});

test("a name on a tape never reaches the terminal as a control code", () => {
  write(
    "odd.uef",
    writeFiles([{ name: "\x1b[2J\x07", kind: "code", data: Uint8Array.of(1), loadAddress: 0x900 }], "bbc"),
  );
  const { status, stdout, stderr } = typein("list", "odd.uef");
  expect([status, stderr]).toEqual([0, expect.stringContaining("machine code")]);
  expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

test("check points at a slip, and --fix mends it", () => {
  write("slip.bas", '10 PRINT "HI"\n20 GOTO 1O\n');
  expect(typein("check", "slip.bas", "--machine", "spectrum")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^slip\.bas:2:\d+: error: /),
  });
  expect(typein("check", "slip.bas", "--machine", "spectrum", "--fix")).toMatchObject({
    status: 0,
    stdout: '10 PRINT "HI"\n20 GOTO 10\n',
  });
});

test("the library is listed, and written as a zip and as one long tape", () => {
  expect(typein("library", "--json").json()).toHaveLength(56);
  expect(typein("collection", "--machine", "dragon", "-o", "all").status).toBe(0);
  expect(Object.keys(unzipSync(read("all/dragon.zip")))).toHaveLength(57);
  expect(typein("list", "all/dragon.cas", "--json").json().files).toHaveLength(57);
});

test("a book's programs are listed and imported", () => {
  const book = join(ROOT, "tests/tapes/programs/book/made-up-book.txt");
  const ids = typein("library", "--book", book, "--json")
    .json()
    .map(({ id }) => `${id}.bas`);
  expect(typein("import", book, "-o", "imported").status).toBe(0);
  expect(
    readdirSync(path("imported"))
      .filter((name) => name.endsWith(".bas"))
      .sort(),
  ).toEqual(ids.sort());
  expect(ids.length).toBeGreaterThan(1);
});

describeWith([shared("book/rainbow-book.txt")], "the book, from the command", () => {
  test("import writes 53 listings and reports the repairs, and --book runs one", () => {
    const book = shared("book/rainbow-book.txt");
    expect(typein("import", book, "-o", "rainbow").stdout).toMatch(/FISH line \d+: rebuilt: .*wrote 53 listings/s);
    expect(typein("run", "NOUGAT", "--book", book, "--machine", "spectrum").stdout).toMatch(/63 +3969\n87 +7569/);
  });
});

test("roms says what is missing, and keeps an unknown image only when it is assigned", () => {
  expect(typein("roms").stdout).toMatch(/spectrum +ready.*bbc +missing.*Amstrad/s);
  write("mine.bin", readSpectrumRom().with(0x3900, 0));
  expect(typein("roms", "add", "mine.bin")).toMatchObject({ status: 2, stderr: expect.stringContaining("--machine") });
  expect(typein("roms", "add", "mine.bin", "--machine", "spectrum", "--roms", "mine").status).toBe(0);
  expect(typein("run", "hello.bas", "--machine", "spectrum", "--roms", "mine")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^HELLO\n/),
    stderr: expect.stringContaining("not a ROM that we know"),
  });
});

test("roms add takes a Spectrum's ROM from a recording of its SAVE, and refuses another tape", () => {
  const rom = { kind: "code", name: "ROM", data: readSpectrumRom(), loadAddress: 0 };
  write("saved.csw", writeFiles([rom], "spectrum", "csw"));
  expect(typein("roms", "add", "saved.csw", "--roms", "saved").stderr).toMatch(/added .* for the ZX Spectrum/);
  expect(new Uint8Array(read(`saved/${readdirSync(path("saved"))[0]}`))).toEqual(readSpectrumRom());
  write("changed.csw", writeFiles([{ ...rom, data: rom.data.with(0x3900, 0) }], "spectrum", "csw"));
  expect(typein("roms", "add", "changed.csw")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no whole ROM"),
  });
});

test("roms covers the other models, and says how to take ROMs from a real machine", () => {
  expect(typein("roms").stdout).toMatch(/--model 128k +ready.*--model plus2 +missing.*bbc --disc +missing/s);
  expect(typein("roms", "--model", "coco", "--json").json()[0].missing.join()).toContain("Extended Color BASIC");
  expect(typein("roms", "save", "--machine", "dragon").stdout).toBe('CSAVEM "ROM",&H8000,&HBFFF,0\n');
});

write("empty.bas", "");
write("prose.txt", "Dear Sir, your listing does not work.\n");
write(
  "noise.tap",
  Uint8Array.from({ length: 999 }, (_, index) => (index * index * 7) >> 2),
);
write("accent.bas", '10 PRINT "café"\n');

test.each([
  ["tape missing.bas -m bbc -o out.uef", /cannot read missing.bas: there is no such file/],
  ["tape NOSUCH -m bbc -o out.uef", /no file called NOSUCH, and no program/],
  ["tape hello.bas -o out.uef", /does not show which machine/],
  ["tape hello.bas -m c64 -o out.uef", /Allowed choices are spectrum/],
  ["tape hello.bas -m dragon -o out.uef", /not a tape format for the Dragon 32/],
  ["tape hello.bas -m bbc -o nowhere/out.uef", /cannot write nowhere/],
  ["tape empty.bas -m bbc -o out.uef", /empty.bas is empty/],
  ["tape prose.txt -m bbc -o out.uef", /no numbered BASIC lines/],
  ["tape accent.bas -m bbc -o out.uef", /accent.bas: line 1, column 14/],
  ["list noise.tap", /noise.tap/],
  ["run hello.bas -m spectrum --seconds soon", /number of seconds/],
  ["run hello.bas -m spectrum --peek 0xffff:2", /from 0 to 1/],
  ["run hello.bas -m spectrum --expansion 8k", /has no 8k expansion/],
  ["run hello.bas -m bbc --snapshot out.z80", /.z80 will not do for the BBC/],
  ["import prose.txt -o none", /no BASIC listing was found/],
  ["frobnicate", /unknown command/],
])("`%s` exits with 2 and says why", (command, why) => {
  const { status, stderr } = typein(...command.split(" "));
  expect([status, stderr]).toEqual([2, expect.stringMatching(why)]);
  expect(stderr).not.toMatch(/\n\s+at |fault of our own/);
  expect(existsSync(path("out.uef"))).toBe(false);
});

test("serve prints an address on loopback, where the page is", async () => {
  const server = spawn(process.execPath, [COMMAND, "serve", "--port", "0"]);
  try {
    const address = String((await once(server.stdout, "data"))[0]).trim();
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect(await (await fetch(`${address}?machine=bbc`)).text()).toContain("<title>Typein");
    expect((await fetch(`${address}..%2ftypein.js`)).status).toBe(404);
    expect(typein("serve", "--port", new URL(address).port)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("in use"),
    });
  } finally {
    server.kill();
  }
});
