import { expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import { Session } from "../../../machines/session/session.ts";
import { readSnapshot, writeSnapshot } from "../../../machines/snapshots/files.ts";
import { restoreSnapshot, takeSnapshot } from "../../../machines/snapshots/snapshot.ts";
import { BBC_BASIC } from "../../../tapes/basic/bbc/dialect.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { textOf } from "../../../tapes/common/bytes.ts";
import { blankDfsDisc, writeDfsDisc } from "../../../tapes/discs/dfs-write.ts";
import { comparable } from "../../support/output.ts";
import { basicFile, describeWithDfs, DFS_ROMS, filesIn, withDrives } from "./drives.ts";

const HELLO = basicFile("HELLO", '10 PRINT "HELLO ";~PAGE');
/** 27,600 bytes, which is more than there is room for above DFS. */
const LONG = basicFile(
  "LONG",
  [...Array.from({ length: 138 }, (_, line) => `${line + 300}REM${"x".repeat(195)}`), '999 PRINT "LONG ";~PAGE'].join(
    "\n",
  ),
);

function throughFile(operator) {
  return restoreSnapshot(
    readSnapshot({ name: "test", bytes: writeSnapshot(takeSnapshot(operator)) }),
    operator.machine.roms,
  );
}

const stateOf = ({ machine }) => ({ ...comparable(State.save(machine)), display: 0, speaker: 0 });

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
        20 FOR I=1 TO 600:BPUT#F,65+D:NEXT:CLOSE#F
        30 F=OPENIN "F":PTR#F=599:PRINT CHR$BGET#F;:CLOSE#F:NEXT`;
      operator.install(BBC_BASIC.tokenise(listing)).enter("RUN").run(120);
      expect(operator.printed).toBe("ABCD");
      const texts = (slot) => filesIn(operator.machine, slot).map(({ name, data }) => `${name} ${textOf(data)}`);
      expect(texts("drive0")).toEqual([`F ${"A".repeat(600)}`, `:2.F ${"C".repeat(600)}`]);
      expect(texts("drive1")).toEqual([`F ${"B".repeat(600)}`, `:2.F ${"D".repeat(600)}`]);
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

    test("booting and writing carry on alike from a snapshot, however they are sliced or caught up", () => {
      const operator = withDrives(rom, writeDfsDisc([basicFile("SAVER", "10 *SAVE ROM 8000+1000")])).bootDisc();
      const { machine } = operator;
      const stages = [
        () => machine.keys.pressed.length > 0,
        () => machine.driveIsWorking,
        () => machine.lastWriteTo("drive0") > 0,
      ];
      for (const reached of stages) {
        operator.run(20, reached);
        expect(reached()).toBe(true);
        const [sliced, eager] = [throughFile(operator), throughFile(operator)];
        eager.machine.catchUpEveryCycle();
        const end = machine.clock.now + 100_000;
        while (sliced.machine.clock.now < end) sliced.advanceTo(Math.min(end, sliced.machine.clock.now + 777));
        for (const one of [operator, eager]) one.advanceTo(end);
        expect(stateOf(sliced)).toEqual(stateOf(operator));
        expect(stateOf(eager)).toEqual(stateOf(operator));
      }
      const restored = throughFile(operator);
      for (const one of [operator, restored]) expect(one.run(20)).toBe("prompt");
      expect(restored.machine.contentsOf("drive0")).toEqual(machine.contentsOf("drive0"));
      expect(filesIn(restored.machine, "drive0")[0].data).toHaveLength(0x1000);
    });

    test("going back undoes a write, and going on makes it again", () => {
      const blank = blankDfsDisc();
      const session = new Session(withDrives(rom, blank));
      session.input((operator) => operator.enter("*SAVE ROM 8000+1000"));
      session.run(20, () => session.machine.driveIsWorking);
      const before = session.now;
      session.run(20);
      const [after, state] = [session.now, stateOf(session)];
      session.returnTo(before);
      expect(session.machine.contentsOf("drive0")).toBe(blank);
      expect(session.machine.lastWriteTo("drive0")).toBeUndefined();
      session.advanceTo(after);
      expect(stateOf(session)).toEqual(state);
      expect(filesIn(session.machine, "drive0").map(({ name }) => name)).toEqual(["ROM"]);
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
