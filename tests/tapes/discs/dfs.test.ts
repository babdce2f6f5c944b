import { expect, test } from "vitest";
import { BBC_BASIC } from "../../../tapes/basic/bbc/dialect.ts";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import { bytesOf, joinBytes, textOf } from "../../../tapes/common/bytes.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { blankDfsDisc, writeDfsDisc, writeDfsDiscs } from "../../../tapes/discs/dfs-write.ts";
import { DFS } from "../../../tapes/discs/dfs.ts";
import { describeWith, outside, readBytes } from "../../support/outside.ts";

const program = (name: string, lines = 1): TapeFile => ({
  name,
  kind: "basic",
  data: BBC_BASIC.tokenise(Array.from({ length: lines }, (_, line) => `${line + 1} PRINT "${name}"`).join("\n")),
});
const programs = (count: number) => Array.from({ length: count }, (_, index) => program(`P${index}`, 200));
const read = (bytes: Uint8Array, name = "disc") => DFS.read({ name, bytes });
const namesOn = (bytes: Uint8Array) => read(bytes).files.map(({ name }) => name);

test("a catalogue has its fields where DFS keeps them", () => {
  const code: TapeFile = { name: "W.CODE", kind: "code", data: new Uint8Array(0x10203), loadAddress: 0xffff2000 };
  const image = writeDfsDisc([{ ...code, startAddress: 0x12345 }], { title: "A LONG TITLE!" });
  expect(image.length).toBe(204800);
  expect(textOf(image.subarray(0, 24))).toBe("A LONG TCODE   W!BOOT  $");
  expect([...image.subarray(0x100, 0x110)]).toEqual([
    ...bytesOf("ITLE"),
    ...[0, 16, 0x33, 0x20],
    ...[0x00, 0x20, 0x45, 0x23, 0x03, 0x02, 0b01_01_11_00, 3],
  ]);
  expect(read(image)).toMatchObject({ title: "A LONG TITLE", boots: true, warnings: [] });
  expect(read(image).files[0]).toEqual({ ...code, startAddress: 0x12345 });
});

test.each([
  [1, 40, 102400],
  [1, 80, 204800],
  [2, 40, 204800],
  [2, 80, 409600],
] as const)("a blank disc of %i sides and %i tracks", (sides, tracks, length) => {
  const bytes = blankDfsDisc({ sides, tracks });
  expect(bytes.length).toBe(length);
  expect(DFS.recognises({ name: "", bytes })).toBe(true);
  expect(read(bytes)).toMatchObject({ files: [], boots: false, warnings: [] });
});

test("names are cut short and kept distinct", () => {
  const files = ["SUBROUTINE", "subroutines", "A B*", ""].map((name) => program(name));
  expect(namesOn(writeDfsDisc(files))).toEqual(["PROGRAM", "AB", "subrou2", "SUBROUT", "!BOOT"]);
});

test("a disc's own !BOOT is kept", () => {
  const boot: TapeFile = { name: "!Boot", kind: "text", data: bytesOf("*RUN X\r") };
  expect(read(writeDfsDisc([program("X"), boot])).files.map(({ data }) => data)).toEqual([
    program("X").data,
    boot.data,
  ]);
});

test("a collection goes on to the second side, and then to a second disc", () => {
  const files = programs(70);
  const found = writeDfsDiscs(files, { sides: 2, menu: true }).map((bytes) => read(bytes, "misnamed.ssd"));
  expect(found.map(({ files, boots }) => [files.length, boots])).toEqual([
    [62, true],
    [12, true],
  ]);
  expect(found[0].files.find(({ name }) => name === ":2.P59")?.data).toEqual(files[59].data);
  expect(() => writeDfsDisc(files)).toThrow(/70 files need 3 discs/);
});

test("content tells one side from two, whatever the name", () => {
  const long = program("LONG", 600);
  const single = writeDfsDisc([long]).subarray(0, 0x4000);
  expect(read(single, "wrong.dsd").files[0].data).toEqual(long.data);
  const secondSideUnformatted = writeDfsDisc([long], { sides: 2 }).fill(0xe5, 0xa00, 0xc00).subarray(0, 0x8000);
  expect(read(secondSideUnformatted, "wrong.ssd").files[0].data).toEqual(long.data);
  expect(namesOn(joinBytes([writeDfsDisc([long]), writeDfsDisc([program("BACK")])]))).toContain(":2.BACK");
});

test("a damaged image says what is wrong", () => {
  const image = writeDfsDisc([program("LONG", 100)]);
  expect(read(image.subarray(0, 0x400)).warnings).toEqual(['the image ends after 256 of the 1302 bytes of "LONG"']);
  expect(() => read(image.subarray(0, 300))).toThrow(/too short/);
  expect(() => read(new Uint8Array(655360))).toThrow(/too large/);
  expect(() => read(new Uint8Array(204800).fill(0xe5))).toThrow(/no DFS catalogue/);
  expect(() => writeDfsDisc([{ name: "BIG", kind: "data", data: new Uint8Array(204800) }])).toThrow(/more than a side/);
});

test("mutations raise only InputError", () => {
  const image = writeDfsDisc(programs(34), { sides: 2 }).subarray(0, 0x6000);
  let seed = 1;
  const random = (limit: number) => (seed = (seed * 48271) % 0x7fffffff) % limit;
  let refused = 0;
  for (let round = 0; round < 300; round++) {
    const bytes = image.slice(0, round % 3 === 0 ? random(0x1000) : undefined);
    for (let changes = random(200); changes > 0; changes--) bytes[random(2) * 0xa00 + random(0x200)] = random(256);
    try {
      read(bytes);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(0);
  expect(refused).toBeLessThan(300);
});

const WELCOME = outside("models/discs/Welcome.ssd");
describeWith([WELCOME], "Acorn's Welcome disc", () => {
  test("has 25 files, and boots", () => {
    const disc = read(readBytes(WELCOME));
    expect(disc).toMatchObject({ title: "WELCOME-DISK", boots: true, warnings: [] });
    expect(disc.files).toHaveLength(25);
    expect(disc.files[1]).toMatchObject({ name: "W.WELCOME", kind: "basic", loadAddress: 0x1900 });
  });
});
