import { expect, test } from "vitest";
import { JSBEEB_WIDTH, jsbeebWithDisc, startJsbeeb } from "../../../scripts/bench/jsbeeb.ts";
import { writeDfsDisc } from "../../../tapes/discs/dfs-write.ts";
import { describeWithRoms } from "../../support/roms.ts";
import { basicFile, describeWithDfs, filesIn, withDrives } from "./drives.ts";
import { DRAWING_SECONDS, pictureHash, picturesOf, TEST_CARDS, WATCHING_SECONDS } from "./test-cards.ts";

/** Where our picture's corner is in jsbeeb's frame. */
const CORNER = 44 * JSBEEB_WIDTH + 136;

describeWithRoms("bbc", "the picture, against jsbeeb's", () => {
  test.each(Object.entries(TEST_CARDS))("%s is the same in every pixel", async (_, listing) => {
    const jsbeeb = await startJsbeeb(listing);
    const frames: string[] = [];
    jsbeeb.run(DRAWING_SECONDS);
    jsbeeb.run(WATCHING_SECONDS, (pixels) => frames.push(pictureHash(pixels, CORNER, JSBEEB_WIDTH)));
    // As teletext flashes, one of jsbeeb's frames has a field of each state.
    const steady = frames.filter((frame, index) => frame === frames[index + 1]);
    expect(picturesOf(listing)).toEqual([...new Set(steady)].sort());
  });
});

/** Where BASIC keeps T%. */
const T = 0x450;

/** It clears DFS's buffers first, since their unused ends go to the disc. T% is how long the rest takes. */
const FILING = basicFile(
  "FILING",
  `10 FOR I%=&1100 TO &16FF:?I%=0:NEXT:TIME=0
  20 *SAVE BIG 8000+1000 8023
  30 *SAVE :2.B.BACK C000+B00
  40 F=OPENOUT "DATA":FOR I%=1 TO 40:PRINT#F,I%,STR$I%:NEXT:CLOSE#F
  50 *DELETE BIG
  60 *RENAME DATA D.ATA
  70 *ACCESS D.ATA L
  80 *TITLE CHANGED
  90 T%=TIME
  100 *COMPACT`,
);

for (const [rom, model] of Object.entries({ "dfs-0.9": "B-DFS0.9", "dfs-1.2": "B-DFS1.2", dfs1770: "B1770" })) {
  describeWithDfs(rom, `a disc written under ${rom}, against jsbeeb's`, () => {
    test("is the same in every byte, and takes as long", async () => {
      const bytes = writeDfsDisc([FILING], { sides: 2 });
      const theirs = await jsbeebWithDisc(model, { name: "test.dsd", bytes }, [['CHAIN "FILING"', 10]]);
      const operator = withDrives(rom, bytes).enter('CHAIN "FILING"');
      const { machine } = operator;
      operator.run(60);
      expect(filesIn(machine, "drive0").map(({ name }) => name)).toEqual(["D.ATA", "FILING", "!BOOT", ":2.B.BACK"]);
      const [ourTime, theirTime] = [(at) => machine.peek(at), (at) => theirs.ram[at]].map(
        (byte) => byte(T) + 256 * byte(T + 1),
      );
      // A turn of the disc takes 20 centiseconds, and where it stands at the start is chance.
      expect(Math.abs(ourTime - theirTime)).toBeLessThanOrEqual(21);
      expect(Buffer.compare(machine.contentsOf("drive0"), theirs.disc)).toBe(0);
    });
  });
}
