import { createCanvas } from "@napi-rs/canvas";
import { describe, expect, test } from "vitest";
import { scan } from "../../../../scripts/command/scan-library.ts";
import { LEADING, MARGIN, pdf, PITCH, png, printed, wrapped } from "../../../support/printed-pages.ts";

const FIRST = ["10 REM TIMES TABLE", '20 INPUT "WHICH TABLE";N', "30 FOR K=1 TO 12", "40 PRINT K*N", "50 NEXT K"];
const SECOND = ['60 PRINT "AGAIN?"', "70 INPUT A$", '80 IF A$="YES" THEN GOTO 20', "90 STOP"];
const PROSE = ["This program prints a table.", "Type it in with care, and then", "run it as often as you please."];

const fileOf = (bytes, more = {}) => ({ name: "page", bytes: new Uint8Array(bytes), ...more });
const read = (...files) => scan(files, { machine: "vic20" });
const textsOf = ({ listings }) => listings.map(({ lines }) => lines.map(({ text }) => text));
const texts = async (bytes, more = {}) => textsOf(await read(fileOf(bytes, more)));
const beside = (left, right, at = 34) =>
  Array.from(
    { length: Math.max(left.length, right.length) },
    (_, row) => (left[row] ?? "").padEnd(at) + (right[row] ?? ""),
  );

describe("finding the listing", () => {
  test("it is parted from prose above, below and beside it, and each line has its box", async () => {
    const found = await read(fileOf(png([...PROSE, "", ...beside(FIRST, PROSE), "", ...PROSE])));
    expect(textsOf(found)).toEqual([FIRST]);
    const [left, top, width, height] = found.listings[0].lines[2].box;
    expect(Math.abs(left - MARGIN)).toBeLessThan(PITCH);
    expect(Math.abs(width - FIRST[2].length * PITCH)).toBeLessThan(2 * PITCH);
    expect(Math.abs(top + height / 2 - (MARGIN + 6.5 * LEADING))).toBeLessThan(LEADING / 4);
  });

  test("two columns make one listing", async () => {
    expect(await texts(png(beside(FIRST, SECOND)))).toEqual([[...FIRST, ...SECOND]]);
  });

  test("numbers that start again make another", async () => {
    const other = ["10 LET A=5", "20 LET B=A*A", "30 PRINT A,B"];
    expect(await texts(png([...FIRST, "", "", ...other]))).toEqual([FIRST, other]);
  });

  test("a short column beside a listing does not cut the long lines above it", async () => {
    const long = '5 PRINT "A LONG LINE THAT REACHES RIGHT ACROSS THE PAGE"';
    const [listing] = await texts(png([long, ...FIRST, ...beside(SECOND, ["1 CLS", "2 PRINT 2", "3 PRINT 3"])]));
    expect(listing).toEqual([long, ...FIRST, ...SECOND]);
  });

  test("a numbered list in the prose is left out", async () => {
    expect(await texts(png(["1 red", "2 yellow", "3 green", "", "", ...FIRST]))).toEqual([FIRST]);
  });

  test("Acorn's lines have no space after their numbers", async () => {
    const lines = ["10MODE 7", '20PRINT "THE LONGEST LINE OF ALL";', "30FOR K=1 TO 12", "40PRINT K*N", "50NEXT K"];
    expect(await texts(png(lines))).toEqual([lines]);
  });

  test("pages join, what overlaps is kept once, and a page with no listing is named", async () => {
    const pages = [FIRST, PROSE, [...FIRST.slice(-2), ...SECOND]];
    const found = await read(...pages.map((rows, at) => fileOf(png(rows), { name: `${at}.png` })));
    expect(textsOf(found)).toEqual([[...FIRST, ...SECOND]]);
    expect(found.listings[0].lines.at(-1).page).toBe(3);
    expect(found.notes).toEqual(["No listing was found in 1.png."]);
  });

  test("rows that run on are joined, even where they begin with digits", async () => {
    const lines = [
      "100 DATA 12,255,34,128,77,96,201,130,45,18",
      '110 PRINT "THE QUICK BROWN FOX JUMPS"',
      "120 READ A:POKE 7680+K,A:NEXT K:GOSUB 130",
      "130 RETURN",
    ];
    expect(await texts(png(wrapped(lines, 28)))).toEqual([lines]);
  });

  test.each([{ degrees: 3 }, { degrees: 90 }, { degrees: 180 }, { degrees: 270 }, { ink: "white", paper: "#113" }])(
    "a page is read with %o",
    async (style) => expect(await texts(png([...FIRST, ...SECOND], style))).toEqual([[...FIRST, ...SECOND]]),
  );

  test("a phone's JPEG is taken the way up that it says, and so is its crop", async () => {
    const jpeg = printed([...FIRST, ...SECOND], { degrees: 270 }).toBuffer("image/jpeg");
    const turnClockwise = Buffer.from(
      "ffe100224578696600004d4d002a00000008000101120003000000010006000000000000",
      "hex",
    );
    const photograph = Buffer.concat([jpeg.subarray(0, 2), turnClockwise, jpeg.subarray(2)]);
    expect(await texts(photograph, { crop: [0, MARGIN + 5 * LEADING - 3, 900, 900] })).toEqual([SECOND]);
  });
});

describe("giving what is printed", () => {
  test("spaces in strings are counted", async () => {
    const lines = [
      '10 PRINT "NAME     SCORE"',
      '20 PRINT "  LEFT";"RIGHT   "',
      '30 LET A$="       "',
      '40 PRINT "A B  C   D"',
    ];
    expect(await texts(png(lines))).toEqual([lines]);
  });

  test("misprints stay, and a line that cannot be right is doubtful", async () => {
    const lines = ['10 PRNIT "HELLO"', "20 GOTO 35", "30 LET A=(B+1", "40 PRINT A", "50 RETRUN"];
    const found = await read(fileOf(png(lines)));
    expect(textsOf(found)).toEqual([lines]);
    expect(found.listings[0].lines[2]).toMatchObject({ doubtful: true, warning: "its quotes or brackets do not pair" });
    expect(found.listings[0].lines[3].doubtful).toBe(false);
  });

  test("a symbol is marked", async () => {
    const { listings } = await read(fileOf(png([...FIRST, '60 PRINT "█HELLO"'])));
    expect(listings[0].lines[5]).toMatchObject({ text: '60 PRINT "¿HELLO"', doubts: [{ at: 10, length: 1 }] });
  });
});

describe("PDFs", () => {
  test("real text is taken as it stands, with characters that the recogniser does not know", async () => {
    const lines = [...FIRST, '60 PRINT "DÉJÀ  VU"'];
    expect(await texts(pdf({ text: [...PROSE, "", ...lines] }))).toEqual([lines]);
  });

  test("the text under a scan is ignored", async () => {
    const text = FIRST.map((line) => line.replace("K", "X"));
    expect(await texts(pdf({ text, scanned: FIRST }))).toEqual([FIRST]);
  });

  test("only the pages chosen are read", async () => {
    const found = await read(fileOf(pdf({ scanned: FIRST }, { scanned: SECOND }), { pages: [2] }));
    expect(textsOf(found)).toEqual([SECOND]);
    expect(found.listings[0].lines[0].page).toBe(2);
  });
});

describe("refusals", () => {
  const huge = () => {
    const bytes = png(FIRST);
    bytes.writeUInt32BE(1_000_000, 16);
    return bytes;
  };
  const key = `<${"5a".repeat(32)}>`;
  const locked = () =>
    Buffer.from(
      pdf({ text: FIRST })
        .toString("latin1")
        .replace(
          /trailer\s*<</,
          `$&/ID [${key} ${key}] /Encrypt <</Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key}>>`,
        ),
      "latin1",
    );
  test.each([
    ["prose", () => png(PROSE), {}, /no listing was found/],
    ["a single pixel", () => createCanvas(1, 1).toBuffer("image/png"), {}, /no listing was found/],
    ["a PNG cut short", () => png(FIRST).subarray(0, 2000), {}, /damaged or cut short/],
    ["a JPEG cut short", () => printed(FIRST).toBuffer("image/jpeg").subarray(0, 2000), {}, /damaged or cut short/],
    ["too many pixels", huge, {}, /more than 120 million pixels/],
    ["another format", () => printed(FIRST).toBuffer("image/webp"), {}, /not a PNG, JPEG or PDF/],
    ["a damaged PDF", () => pdf({ text: FIRST }).subarray(0, 300), {}, /PDF is damaged/],
    ["a locked PDF", locked, {}, /locked with a password/],
    ["too many pages", () => pdf(...Array(41).fill({ text: ["1"] })), {}, /41 pages are more than the 40/],
    ["a page that is not there", () => pdf({ text: FIRST }), { pages: [2] }, /no page 2; its last is 1/],
    ["a crop outside the picture", () => png(FIRST), { crop: [5000, 0, 10, 10] }, /crop lies outside/],
  ])("%s", async (_, make, more, message) => {
    await expect(texts(make(), more)).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(message),
    });
  });

  test("progress rises within a page, and ends at 1", async () => {
    const told = [];
    await scan([fileOf(png(FIRST))], { onProgress: (fraction) => told.push(fraction) });
    expect(told).toEqual(told.toSorted());
    expect(told.length).toBeGreaterThan(5);
    expect(told.at(-1)).toBe(1);
  });

  test("a reading can be cancelled", async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    await expect(scan([fileOf(png(FIRST))], options)).rejects.toMatchObject({ name: "AbortError" });
  });
});
