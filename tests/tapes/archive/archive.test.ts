import { gzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { unpack, unzip } from "../../../tapes/archive/archive.ts";
import { joinBytes } from "../../../tapes/common/bytes.ts";
import { crc32 } from "../../../tapes/common/crc32.ts";
import { LIMITS } from "../../../tapes/common/limits.ts";
import { printable, safeFileName } from "../../../tapes/common/safe-name.ts";
import { wavFile } from "../cassette/cassette.ts";
import { ascii, long, noise } from "../cassette/examples.ts";

const DATA = noise(5000);
const unpacked = (bytes: Uint8Array, name = "PACK") => unpack({ name, bytes });
const namesIn = (files: Record<string, Uint8Array>) => unpacked(zipSync(files)).map(({ name }) => name);

/** A zip of one file, with a field of its entry in the directory changed. */
function tampered(content: Uint8Array, offset: number, value: number[]) {
  const zip = zipSync({ "A.TAP": content });
  zip.set(value, Buffer.from(zip).lastIndexOf("PK\x01\x02") + offset);
  return zip;
}

test("one level of a zip keeps its paths and its packed files, within the caller's limit", () => {
  const packed = gzipSync(DATA);
  const file = { name: "BACKUP", bytes: zipSync({ "a/b.gz": packed }) };
  expect(unzip(file, 6000)).toEqual([{ name: "a/b.gz", bytes: packed }]);
  expect(() => unzip(file, 4000)).toThrow("BACKUP: it unpacks to more than");
});

test("CRC-32 has its check value", () => {
  expect(crc32(Uint8Array.from(ascii("123456789")))).toBe(0xcbf43926);
});

test("a file that is no archive is itself", () => {
  expect(unpacked(DATA)).toEqual([{ name: "PACK", bytes: DATA }]);
});

test("gzip, of one member or several, and padded or not", () => {
  expect(unpacked(gzipSync(DATA), "games/A.TAP.GZ")).toEqual([{ name: "games/A.TAP", bytes: DATA }]);
  const members = [gzipSync(DATA.subarray(0, 99)), gzipSync(DATA.subarray(99))];
  expect(unpacked(joinBytes(members))[0].bytes).toEqual(DATA);
  for (const padding of [0x00, 0x1a]) {
    expect(unpacked(joinBytes([gzipSync(DATA), new Uint8Array(100).fill(padding)]))[0].bytes).toEqual(DATA);
  }
});

test("zips, stored or packed, give their files by name however they are nested", () => {
  const inner = zipSync({ "b.uef.gz": gzipSync(DATA) }, { level: 0 });
  expect(unpacked(zipSync({ "games/a.tap": DATA, "more.zip": inner, empty: new Uint8Array() }))).toEqual([
    { name: "a.tap", bytes: DATA },
    { name: "b.uef", bytes: DATA },
    { name: "empty", bytes: new Uint8Array() },
  ]);
});

test("paths stay only where they tell two files apart, and litter goes", () => {
  const litter = { "__MACOSX/._a.tap": DATA, "48/.DS_Store": DATA, "folder/": new Uint8Array() };
  expect(namesIn({ "48/a.tap": DATA, "128/a.tap": DATA, ...litter })).toEqual(["48/a.tap", "128/a.tap"]);
  expect(namesIn({ "../../etc/\x1b[2Jpasswd": DATA })).toEqual(["?[2Jpasswd"]);
});

test("damage is found by the checksum, and named", () => {
  const gzip = gzipSync(DATA, { level: 0 });
  gzip[100] ^= 1;
  expect(() => unpacked(gzip)).toThrow(/^PACK: the packed data is damaged/);
  expect(() => unpacked(gzipSync(DATA).subarray(0, 3000))).toThrow(/^PACK: the packed data is damaged/);
  expect(() => unpacked(tampered(DATA, 16, long(1)))).toThrow(/^PACK: A.TAP: the packed data is damaged/);
  expect(() => unpacked(zipSync({ a: DATA }).subarray(0, 3000))).toThrow(/lost its directory/);
});

test("a password or an unknown method is named", () => {
  expect(() => unpacked(tampered(DATA, 8, [1]))).toThrow(/A.TAP: it is locked with a password/);
  expect(() => unpacked(tampered(DATA, 10, [12]))).toThrow(/A.TAP: it is packed by method 12/);
});

describe("limits", () => {
  test("nesting", () => {
    const nested = (depth: number): Uint8Array => (depth === 0 ? DATA : gzipSync(nested(depth - 1)));
    expect(unpacked(nested(LIMITS.archiveDepth))[0].bytes).toEqual(DATA);
    expect(() => unpacked(nested(LIMITS.archiveDepth + 1))).toThrow(/nested more than 4 deep/);
  });

  test("a stated size is refused on sight, and a recording may be larger than anything else", () => {
    const stating = (content: Uint8Array, size: number) => () => unpacked(tampered(content, 24, long(size)));
    expect(stating(DATA, 100e6)).toThrow(/unpacks to more than 64 MB/);
    expect(stating(wavFile(DATA), 100e6)).toThrow(/the packed data is damaged/);
    expect(stating(wavFile(DATA), 3e9)).toThrow(/unpacks to more than 2047 MB/);
  });

  test("a size that was not stated is refused when it is reached", () => {
    const bomb = joinBytes(Array(10_000).fill(gzipSync(new Uint8Array(2 ** 20))));
    expect(() => unpacked(bomb)).toThrow(/^PACK: it unpacks to more than 64 MB/);
  });

  test("the number of files", () => {
    const many = Object.fromEntries(Array.from({ length: 3500 }, (_, index) => [index, new Uint8Array()]));
    const part = zipSync(many, { level: 0 });
    expect(() => namesIn({ a: part, b: part, c: part })).toThrow(/more than 10000 files/);
  });
});

test("names cannot leave a folder, or carry markup or terminal codes", () => {
  const names = [
    "../../x",
    "C:\\x",
    "<b>&</b>",
    "\x1b[2J\x9b\u202e",
    "..",
    "",
    "NUL.bas",
    "-rf",
    "BAT'N'BALL",
    "x".repeat(300),
  ];
  expect(names.map(safeFileName)).toEqual([
    ...["_.._x", "C__x", "_b_&__b_", "_[2J__", "untitled", "untitled", "_NUL.bas", "rf", "BAT'N'BALL"],
    "x".repeat(60),
  ]);
  expect(printable("a\x07\r\n\u2028£")).toBe("a????£");
});
