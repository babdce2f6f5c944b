import { expect, test } from "vitest";
import { BBC_BASIC } from "../../../tapes/basic/bbc/dialect.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { textOf } from "../../../tapes/common/bytes.ts";
import { blankDfsDisc, writeDfsDisc } from "../../../tapes/discs/dfs-write.ts";
import { basicFile, describeWithDfs, DFS_ROMS, filesIn, withDrives } from "./drives.ts";

const HELLO = basicFile("HELLO", '10 PRINT "HELLO ";~PAGE');
/** 27,600 bytes, which is more than there is room for above DFS. */
const LONG = basicFile(
  "LONG",
  [...Array.from({ length: 138 }, (_, line) => `${line + 300}REM${"x".repeat(195)}`), '999 PRINT "LONG ";~PAGE'].join(
    "\n",
  ),
);

for (const rom of DFS_ROMS) {
  describeWithDfs(rom, `discs under ${rom}`, () => {
    test("a new disc boots, and the drive says when it works", () => {
      const operator = withDrives(rom, writeDfsDisc([HELLO])).bootDisc();
      operator.run(10, () => operator.machine.driveIsWorking);
      expect(operator.busyWith).toBe("loading");
      expect(operator.run(20)).toBe("prompt");
      expect(operator.printed).toContain("HELLO 1900\n");
      expect(operator.busyWith).toBeUndefined();
      expect(operator.machine.keys.pressed).toEqual([]);
      expect(operator.machine.lastWriteTo("drive0")).toBeUndefined();
    });

    test("a program that needs DFS's memory is moved down, from !BOOT or by name", () => {
      const disc = writeDfsDisc([LONG]);
      for (const operator of [withDrives(rom, disc).bootDisc(), withDrives(rom, disc).loadFromDisc(LONG)]) {
        expect(operator.run(60)).toBe("prompt");
        expect(operator.printed).toContain("LONG E00\n");
        expect(operator.machine.basic.program()).toEqual(LONG.data);
      }
    });

    test("a menu starts programs from both sides", () => {
      const files = Array.from({ length: 58 }, (_, index) => basicFile(`P${index + 1}`, `10 PRINT "IS ${index + 1}"`));
      const disc = writeDfsDisc([...files, HELLO, LONG], { sides: 2, menu: true });
      for (const [choice, printed] of [
        [2, "IS 2"],
        [59, "HELLO 1900"],
        [60, "LONG E00"],
      ]) {
        const operator = withDrives(rom, disc).bootDisc().type(`99\n${choice}\n`);
        expect(operator.run(60)).toBe("prompt");
        expect(operator.printed).toContain(`${printed}\n`);
      }
    });

    test("all four sides are written and read, and the images are left alone", () => {
      const blank = blankDfsDisc({ sides: 2 });
      const operator = withDrives(rom, blank, blank);
      const listing = `10 FOR D=0 TO 3:OSCLI "DRIVE "+STR$D:F=OPENOUT "F"
        20 FOR I=1 TO 3000:BPUT#F,65+D:NEXT:CLOSE#F
        30 F=OPENIN "F":PTR#F=2999:PRINT CHR$BGET#F;:CLOSE#F:NEXT`;
      operator.install(BBC_BASIC.tokenise(listing)).enter("RUN").run(120);
      expect(operator.printed).toBe("ABCD");
      const texts = (slot) => filesIn(operator.machine, slot).map(({ name, data }) => `${name} ${textOf(data)}`);
      expect(texts("drive0")).toEqual([`F ${"A".repeat(3000)}`, `:2.F ${"C".repeat(3000)}`]);
      expect(texts("drive1")).toEqual([`F ${"B".repeat(3000)}`, `:2.F ${"D".repeat(3000)}`]);
      expect(blank).toEqual(blankDfsDisc({ sides: 2 }));
      expect(operator.machine.lastWriteTo("drive1")).toBeGreaterThan(operator.machine.lastWriteTo("drive0"));
    });

    test("a short image grows", () => {
      const operator = withDrives(rom, writeDfsDisc([HELLO]).subarray(0, 0x400));
      operator.enter("*SAVE ROM 8000+4000").run(30);
      expect(filesIn(operator.machine, "drive0").map(({ data }) => data.length)).toEqual([
        0x4000,
        HELLO.data.length,
        21,
      ]);
    });

    test("a file is loaded by name from the back of the second disc", () => {
      const full = Array.from({ length: 30 }, (_, index) => basicFile(`P${index}`, "10 STOP"));
      const operator = withDrives(rom, undefined, writeDfsDisc([...full, HELLO], { sides: 2 }));
      operator.loadFromDisc({ ...HELLO, name: ":2.HELLO" }, { drive: 1 }).run(30);
      expect(operator.printed).toBe("HELLO 1900\n");
      operator.loadFromDisc({ ...HELLO, name: "MISSING" }, { drive: 1 }).run(30);
      expect(operator.error.message).toMatch(/not found/i);
      expect(() => operator.bootDisc()).toThrow("there is no disc in drive 0");
    });

    test("the back of a single-sided disc is unformatted", () => {
      const operator = withDrives(rom, blankDfsDisc()).enter("*CAT 2");
      expect(operator.run(60)).toBe("prompt");
      expect(operator.error.message).toMatch(/^Dis[ck] (fault|error) 18 at/);
    });

    test("a tape loads where it would with no DFS", () => {
      const operator = withDrives(rom).load(ENCODINGS.bbc.encode([HELLO]), [HELLO]);
      operator.run(30);
      expect(operator.printed).toBe("HELLO E00\n");
    });

    test("a program from tape can use the disc beside it", () => {
      const saver = basicFile("SAVER", '10 CLOSE#OPENOUT "NEW"');
      const operator = withDrives(rom, blankDfsDisc()).load(ENCODINGS.bbc.encode([saver]), [saver]);
      expect(operator.run(30)).toBe("prompt");
      expect(filesIn(operator.machine, "drive0").map(({ name }) => name)).toEqual(["NEW"]);
    });
  });
}
