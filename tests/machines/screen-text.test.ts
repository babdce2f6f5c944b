import { expect, test } from "vitest";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import { aboutToRun } from "../support/operator.ts";
import { describeWithRoms } from "../support/roms.ts";

function screenAfter(id: MachineId, ...lines: string[]) {
  const operator = aboutToRun(id, [...lines.map((line, index) => `${index + 1} ${line}`), "99 GOTO 99"].join("\n"));
  operator.advance(8);
  expect(operator.error).toBeNull();
  return operator.machine.screenText();
}

const crtc = (register: number, value: number) => `?&FE00=${register}:?&FE01=${value}`;

describeWithRoms("bbc", "the BBC Micro's text follows the 6845 and the ULA", () => {
  test("to another start, in teletext and in a bitmap", () => {
    expect(screenAfter("bbc", 'MODE 7:PRINT "ONE"\'"TWO"', crtc(13, 40))[0]).toBe("TWO");
    expect(screenAfter("bbc", 'MODE 4:PRINT "ONE"\'"TWO"', crtc(13, 40))[0]).toBe("TWO");
  });

  test("to the other teletext page", () => {
    expect(screenAfter("bbc", 'MODE 7:$&3C00="HIDDEN"', crtc(12, 0x20))[0]).toBe("HIDDEN");
  });

  test("to another width and height", () => {
    expect(screenAfter("bbc", 'MODE 4:PRINT "ABCDEFGH"', crtc(1, 4), crtc(6, 3))).toEqual(["ABCD", "EFGH", ""]);
  });

  test("by half a character", () => {
    expect(screenAfter("bbc", 'MODE 1:PRINT "ABCD"', crtc(13, 1))[0]).toBe("BCD");
  });

  test("whatever the MOS believes", () => {
    expect(screenAfter("bbc", 'MODE 5:PRINT "ONE"', "?&355=7:?&351=&7C")[0]).toBe("ONE");
  });
});

describeWithRoms("electron", "the Electron's text follows the ULA", () => {
  test("to another start", () => {
    const screen = screenAfter("electron", 'MODE 6:PRINT "ONE"\'"TWO"', "?&FE02=&A0");
    expect(screen[0]).toBe("TWO");
  });

  test("whatever the MOS believes", () => {
    expect(screenAfter("electron", 'MODE 5:PRINT "ONE"', "?&355=6:?&351=&60")[0]).toBe("ONE");
  });
});

describeWithRoms("vic20", "the VIC-20's text follows the 6561", () => {
  test("to another matrix and size", () => {
    const lines = ["FOR I=0 TO 3:POKE 7168+I,I+1:NEXT", "POKE 36866,2:POKE 36867,4"];
    expect(screenAfter("vic20", ...lines)).toEqual(["AB", "CD"]);
  });
});

describeWithRoms("dragon", "the Dragon's text follows the SAM", () => {
  test("to another page", () => {
    expect(screenAfter("dragon", "POKE 1536,65:POKE 1537,66:POKE 65479,0")[0]).toMatch(/^AB/);
  });

  test("into a mode in which each line of a character has a byte of its own", () => {
    const fill = "FOR I=0 TO 11:POKE 1024+32*I,65:POKE 1408+32*I,66:NEXT";
    const screen = screenAfter("dragon", "CLS", fill, "POKE 65475,0:POKE 65477,0");
    expect(screen.slice(0, 2).map((row) => row[0])).toEqual(["A", "B"]);
  });
});
