import { expect, test } from "vitest";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import { readTape } from "../../../tapes/cassette/read-tape.ts";
import { writeFiles } from "../../../tapes/cassette/write-tape.ts";
import type { MachineId } from "../../../tapes/common/machine-id.ts";
import { describeWithRoms } from "../../support/roms.ts";
import { loading, screenOf } from "./loading.ts";

function loaded(id: MachineId, file: Omit<TapeFile, "name">) {
  const operator = loading(readTape({ name: "tape", bytes: writeFiles([{ name: "T", ...file }], id) }));
  expect([operator.run(300), operator.error]).toEqual(["prompt", null]);
  return operator;
}

describeWithRoms("bbc", "the BBC Micro's operator", () => {
  test("types *TAPE3 for a tape at 300 baud, which no Electron could load", () => {
    const operator = loaded("bbc", { kind: "basic", data: DIALECTS.bbc.tokenise("10 PRINT 6*7"), baud: 300 });
    expect(operator.printed).toContain("42");
    expect(screenOf(operator)).toContain("*TAPE3");
  });
});

describeWithRoms("spectrum", "the Spectrum's operator", () => {
  test("loads an array under its own name and type", () => {
    const operator = loaded("spectrum", { kind: "data", data: Uint8Array.of(1, 2, 0, 72, 73), loadAddress: 0xc200 });
    operator.enter("PRINT b$").run();
    expect(operator.printed).toContain("HI");
  });
});

describeWithRoms("dragon", "the Dragon's operator", () => {
  test("moves the stack away from machine code", () => {
    const RTS = 0x39;
    const { machine } = loaded("dragon", { kind: "code", data: new Uint8Array(0x200).fill(RTS), loadAddress: 0x7e00 });
    expect(machine.peek(0x7f30)).toBe(RTS);
  });

  test("gives up every graphics page for the longest programs", () => {
    const remarks = Array.from({ length: 147 }, (_, index) => `${index + 2} REM${"X".repeat(200)}`);
    const data = DIALECTS.dragon.tokenise(["1 PRINT 6*7", ...remarks].join("\n"));
    expect(loaded("dragon", { kind: "basic", data }).printed).toContain("42");
  });
});
