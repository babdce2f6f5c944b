import { describe, expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import { chooseModel } from "../../../machines/dragon/choose-model.ts";
import { dialectFor } from "../../../tapes/basic/dialects.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { switchOn } from "../../support/operator.ts";
import { gaps } from "../../support/probes.ts";
import { describeWithRoms } from "../../support/roms.ts";
import { dragonWith, SAM_MODE, SECOND_ROM_MARK, TEST_CARD, VDG_MODE } from "./firmware.ts";

const LINE = 57 * 16;
const configOf = (model: string) => ({ machine: "dragon", options: { model } }) as const;
const basicFor = (model: string, listing: string) =>
  ({ name: "A", kind: "basic", data: dialectFor(configOf(model)).tokenise(listing) }) as const;
const remarks = (lines: number) =>
  Array.from({ length: lines }, (_, line) => `${line + 1} REM${"X".repeat(235)}\n`).join("");

function runOn(model: string, program: string, options = {}) {
  const { machine } = dragonWith(`${program} | stop: bra stop`, { model, ...options });
  machine.run(0.001);
  return machine;
}

describe("timing", () => {
  test("a CoCo's field has 262 lines, and comes 59.92 times a second", () => {
    const program = "lda #$35 | sta $ff03 | wait: cwai #$ef | bra wait | irq: lda $ff02 | rti";
    const { machine, times } = dragonWith(program, { model: "coco" });
    const entries = times("irq");
    machine.run(0.06);
    expect(gaps(entries)).toEqual([262 * LINE, 262 * LINE]);
    expect(machine.spec.ticksPerSecond / (262 * LINE)).toBeCloseTo(59.92, 2);
  });

  test.each([
    ["32", 312],
    ["64", 262],
  ])("a Dragon %s has %i line interrupts in a frame of 312 lines", (model, count) => {
    const { machine, times } = dragonWith("lda #$35 | sta $ff01 | wait: cwai #$ef | bra wait | irq: lda $ff00 | rti", {
      model,
    });
    machine.runUntil(400 * LINE + 400);
    const entries = times("irq");
    machine.runUntil(712 * LINE + 400);
    expect(entries).toHaveLength(count);
  });
});

describe.each(["64", "coco"])("the 64K of the %s", (model) => {
  /** The ROM is about to go, so the code runs in RAM: the stores, INC of an address, and a loop. */
  function inRam(stores: number[], address: number) {
    const { machine } = dragonWith("jmp $100", { model });
    const code = [...stores.flatMap((low) => [0xb7, 0xff, low]), 0x7c, address >> 8, address & 0xff, 0x20, 0xfe];
    code.forEach((byte, index) => machine.poke(0x100 + index, byte));
    machine.run(0.001);
    return machine;
  }

  test("fills the all-RAM map", () => {
    const machine = inRam([0xdf], 0xfe20);
    expect([machine.peek(0xfe20), machine.peek(0x7e20), machine.bankAt(0x8000)]).toEqual([1, 0, "ram"]);
  });

  test("shows its upper half beside the ROM when the page bit is set, where the picture can come from too", () => {
    // The screen moves from $0400 to $8400.
    const machine = runOn(model, "sta $ffd3 | sta $ffd5 | lda #1 | sta $400 | sta $ffd4");
    expect([machine.peek(0x400), machine.screenText()[0].slice(0, 2)]).toEqual([0, "A@"]);
  });
});

describe("Dragon 64", () => {
  test("PB2 pages in the second ROM, in a restored machine too, until a reset", () => {
    const machine = runOn("64", "lda #$30 | sta $ff23 | lda #$fe | sta $ff22");
    const copy = dragonWith("", { model: "64" }).machine;
    State.load(copy, State.save(machine));
    expect([copy.bus.read(SECOND_ROM_MARK), copy.bankAt(SECOND_ROM_MARK)]).toEqual([64, "basic64k"]);
    copy.reset();
    expect([copy.bus.read(SECOND_ROM_MARK), copy.bankAt(SECOND_ROM_MARK)]).toEqual([0, "basic32k"]);
  });

  test("the ACIA lies where the Dragon 32 repeats its first PIA", () => {
    const registers = (model) => {
      const machine = runOn(model, "ldd #$0b98 | std $ff06");
      return [0xff05, 0xff06, 0xff07].map((address) => machine.peek(address));
    };
    expect(registers("64")).toEqual([0x10, 0x0b, 0x98]);
    expect(registers("32")[0] & 0x3f).toBe(0x34);
  });
});

describe("CoCo", () => {
  test.each([
    ["A", 0xfd, 0x01],
    ["8", 0xfe, 0x20],
    ["SPACE", 0x7f, 0x08],
    ["ENTER", 0xfe, 0x40],
  ])("%s is in its place in the matrix", (key, column, row) => {
    const machine = runOn("coco", `lda #${column} | sta $ff02`);
    machine.keys.press([key]);
    expect(~machine.peek(0xff00) & 0x7f).toBe(row);
  });

  test("the link that tells the ROM of 64K chips follows the keyboard's column 6", () => {
    const link = (columns) => runOn("coco", `lda #${columns} | sta $ff02`).peek(0xff22) & 4;
    expect([link(0x40), link(0xbf)]).toEqual([4, 0]);
  });

  test("pairs of dots in black and buff show as colours, either way round, or not at all", () => {
    const [blueRed, redBlue, off] = ["blue-red", "red-blue", "off"].map((artifacts) => {
      const { machine } = dragonWith(TEST_CARD, { model: "coco", artifacts });
      machine.run(0.3);
      machine.poke(0x400, 0b00_01_10_11);
      machine.poke(SAM_MODE, 6);
      machine.poke(VDG_MODE, 0xf8);
      machine.run(0.06);
      const hueOf = (pixel) => ["black", "red", "blue", "buff"][((pixel >> 7) & 1) | ((pixel >> 22) & 2)];
      return Array.from(machine.display.picture.subarray(24 * 320 + 32).subarray(0, 8), hueOf).join(" ");
    });
    expect(blueRed).toBe("black black blue blue red red buff buff");
    expect(redBlue).toBe("black black red red blue blue buff buff");
    expect(off).toBe("black black black buff buff black buff buff");
  });
});

describe("a tape picks its model", () => {
  const TELLING = ["10 GOTO 10", "10 A = 1", "10 CLS", "10 IF A THEN END", "10 PMODE 4:PCLS", "10 FOR I=1 TO 2:NEXT"];
  test.each(TELLING)("%s", (listing) => {
    expect(chooseModel([basicFor("32", listing)])).toEqual({ options: {}, note: "" });
    expect(chooseModel([basicFor("coco", listing)])).toEqual({
      options: { model: "coco" },
      note: expect.stringMatching(/CoCo/),
    });
  });

  test("bytes in strings and remarks say nothing", () => {
    const file = basicFor("32", '10 PRINT "AZ":REM AZ');
    expect(chooseModel([{ ...file, data: file.data.map((code) => (code === 0x5a ? 0xb3 : code)) }]).options).toEqual(
      {},
    );
  });

  test("only what cannot fit in 32K asks for the Dragon 64", () => {
    expect([125, 135].map((lines) => chooseModel([basicFor("32", remarks(lines))]).options)).toEqual([
      {},
      { model: "64" },
    ]);
  });
});

describeWithRoms(configOf("64"), "the Dragon 64's ROMs", () => {
  test("64K mode gives BASIC 16K more, and outlasts a reset", () => {
    const operator = switchOn(configOf("64"));
    const free = () => (operator.enter("?MEM").run(10), Number(operator.printed));
    expect(free()).toBe(24871);
    operator.enter("EXEC");
    expect(free()).toBe(41241);
    operator.machine.reset();
    expect(free()).toBe(41241);
  });

  test("a program too large for 32K is loaded in 64K mode", () => {
    const file = basicFor("64", `${remarks(135)}999 PRINT 1`);
    const operator = switchOn(configOf("64")).load(ENCODINGS.dragon.encode([file]), [file]);
    expect([operator.run(400), operator.printed.trim(), operator.error]).toEqual(["prompt", "1", null]);
  });

  test("the serial printer takes what is sent to it", () => {
    const operator = switchOn(configOf("64")).enter('POKE 1023,1:PRINT #-2,"LOST":PRINT "SENT"');
    expect([operator.run(10), operator.printed]).toEqual(["prompt", "SENT\n"]);
  });
});

describeWithRoms(configOf("coco"), "the CoCo's ROMs", () => {
  test("BASIC is still followed when it runs from a copy in RAM", () => {
    // ORCC #$50; LDX #$8000; loop: STA $FFDE; LDA ,X; STA $FFDF; STA ,X+; CMPX #$C000; BNE loop; ANDCC #$AF; RTS
    const data = Uint8Array.from(Buffer.from("1a508e8000b7ffdea684b7ffdfa7808cc00026f11caf39", "hex"));
    const file = { name: "COPY", kind: "code", data, loadAddress: 0x6000, startAddress: 0x6000 } as const;
    const operator = switchOn(configOf("coco"))
      .load(ENCODINGS.dragon.encode([file]), [file])
      .enter("?MEM");
    expect([operator.run(30), operator.printed, operator.machine.bankAt(0xa000)]).toEqual([
      "prompt",
      " 24871 \n",
      "ram",
    ]);
  });
});
