import { describe, expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import { gaps, listen, outcome, pitchOf } from "../../support/probes.ts";
import { dragonWith } from "./firmware.ts";

const CRYSTAL_HZ = 14_218_000;
const CYCLE = 16;
const LINE = 57 * CYCLE;
const MOTOR_ON = "lda #$3c | sta $ff21";
const SOUND_ON = "lda #$3c | sta $ff23";
/** A steady 1 kHz. */
const TONE_TAPE = { rate: 2000, pulses: new Uint32Array(4000).fill(1), stops: [] };

describe("timing", () => {
  test("the field sync interrupt comes every 312 lines, as the picture ends", () => {
    const { machine, times } = dragonWith("lda #$35 | sta $ff03 | wait: cwai #$ef | bra wait | irq: lda $ff02 | rti");
    const entries = times("irq");
    machine.run(0.1);
    // One cycle to synchronise, and four to reach the handler.
    expect(entries[0]).toBe((25 + 38 + 192) * LINE + 5 * CYCLE);
    expect(gaps(entries)).toEqual([312 * LINE, 312 * LINE, 312 * LINE, 312 * LINE]);
  });

  test("FS stays low for the datasheet's 32 lines and 25 of padding", () => {
    const { machine, times } = dragonWith(`
      lda #$35 | sta $ff03 | sync | fell: lda #$37 | sta $ff03 | lda $ff02 | sync | rose: bra rose`);
    const [fell, rose] = [times("fell"), times("rose")];
    machine.run(0.03);
    expect(rose[0] - fell[0]).toBe(57 * LINE);
  });

  test("the line sync interrupt comes every 57 cycles, all through the padding", () => {
    const { machine, times } = dragonWith("lda #$35 | sta $ff01 | wait: lda $ff00 | sync | woke: bra wait");
    const woke = times("woke");
    machine.run(0.05);
    expect(woke.length).toBeGreaterThan(2 * 312);
    expect(new Set(gaps(woke))).toEqual(new Set([LINE]));
  });

  // The loop is 14 cycles in ROM or dead, and one that reads the address.
  test.each([
    ["slow", "nop", "$1000", 15 * 16],
    ["address-dependent", "sta $ffd7", "$8000", 15 * 8],
    ["address-dependent", "sta $ffd7", "$ff20", 15 * 8],
    ["address-dependent", "sta $ffd7", "$1000", 14 * 8 + 16 + 16],
    ["address-dependent", "sta $ffd7", "$ff00", 14 * 8 + 16 + 16],
    ["fast", "sta $ffd9", "$1000", 15 * 8],
    ["slow again", "sta $ffd7 | sta $ffd6", "$8000", 15 * 16],
  ])("at the %s rate (%s), a loop that reads %s takes %i ticks", (_, setRate, address, ticks) => {
    const { machine, times } = dragonWith(`${setRate} | loop: lda ${address} | nop | nop | brn loop | bra loop`);
    const turns = times("loop");
    machine.run(0.002);
    expect(new Set(gaps(turns.slice(2)))).toEqual(new Set([ticks]));
  });
});

describe("memory", () => {
  test("ROM cannot be written, and the vectors are its top", () => {
    const { machine } = dragonWith("clr $8000 | lda $8000 | sta <0 | stop: bra stop");
    machine.run(0.001);
    expect([0, 0xfffe, 0xbffe].map((address) => machine.peek(address))).toEqual([0x10, 0x80, 0x80]);
  });

  test.each(["$c000", "$ff40", "$ff80", "$ffc0"])("%s is empty, and reads the last byte on the bus", (address) => {
    // A dead cycle reads the ROM's last byte. Plain indexing looks at the next opcode instead, here that of STA.
    const { machine } = dragonWith(
      `lda ${address} | sta <0 | ldx #${address} | lda ,x | sta <1 | ldd ,x | std <2 | stop: bra stop`,
    );
    machine.poke(0, 0xff);
    machine.run(0.001);
    expect([0, 1, 2, 3].map((at) => machine.peek(at))).toEqual([machine.peek(0xbfff), 0x97, 0xdd, 0xdd]);
  });

  test("a machine that is running the empty bus as code carries on alike from a saved state", () => {
    // JMP ,X leaves INCA on the bus, and each INCA then reads the next.
    const [{ machine }, { machine: copy }] = [0, 1].map(() => dragonWith("ldx #$c000 | jmp ,x | inca"));
    machine.run(0.001);
    State.load(copy, State.save(machine));
    expect(outcome(copy, 0.001)).toEqual(outcome(machine, 0.001));
    expect(machine.cpu.pc).toBeGreaterThan(0xc100);
  });

  test("in the all-RAM map the 32K appears twice", () => {
    const { machine } = dragonWith("jmp $100");
    // STA $FFDF, INC $8020, BRA *
    [0xb7, 0xff, 0xdf, 0x7c, 0x80, 0x20, 0x20, 0xfe].forEach((byte, index) => machine.poke(0x100 + index, byte));
    machine.run(0.001);
    expect(machine.peek(0x20)).toBe(1);
  });
});

describe("input", () => {
  const SCAN =
    "ldx #0 | ldb #$fe | scan: stb $ff02 | lda $ff00 | ora #$80 | coma | sta ,x+ | rolb | bcs scan | bra main";

  test("each key pulls its row low while its column is", () => {
    const { machine } = dragonWith(SCAN);
    machine.keys.press(["0", "A", "W", "RIGHT SHIFT"]);
    machine.run(0.002);
    expect([...machine.bus.memory.subarray(0, 8)]).toEqual([0x01, 0x04, 0, 0, 0, 0, 0, 0x50]);
  });

  test.each([
    ["right", [63, 0, 32, 32], 0x01],
    ["left", [32, 32, 63, 0], 0x02],
  ])("a joystick in the %s port is found by comparing it with the DAC", (joystick, axes, button) => {
    const measure = ["$3434", "$3c34", "$343c", "$3c3c"].map(
      (select, axis) => `ldd #${select} | sta $ff01 | stb $ff03 | clrb
        down${axis}: subb #4 | stb $ff20 | tst $ff00 | bpl down${axis} | lsrb | lsrb | stb <${axis}`,
    );
    const program = `${measure.join("|")} | lda #$ff | sta $ff02 | lda $ff00 | coma | sta <4 | stop: bra stop`;
    const { machine } = dragonWith(program, { joystick });
    machine.moveJoystick({ x: 1, y: -1, fire: true });
    machine.run(0.01);
    expect([...machine.bus.memory.subarray(0, 5)]).toEqual([...axes, button]);
  });
});

describe("sound and tape", () => {
  /** Each half of the wave takes 12 + 5 × 100 cycles. */
  const square = (port: string, bits: string) =>
    `clra | half: eora #${bits} | sta ${port} | ldb #100 | delay: decb | bne delay | bra half`;
  const SQUARE_HZ = CRYSTAL_HZ / CYCLE / (2 * 512);

  test.each([
    ["the DAC", `${SOUND_ON} | ${square("$ff20", "$fc")}`, SQUARE_HZ],
    ["the DAC with sound disabled", square("$ff20", "$fc"), 0],
    ["the one-bit output", square("$ff22", "2"), SQUARE_HZ],
    ["the cassette", `${SOUND_ON} | sta $ff01 | ${MOTOR_ON} | stop: bra stop`, 1000],
  ])("%s is heard at its pitch", (_, program, hertz) => {
    const { machine } = dragonWith(program);
    machine.deck.insert(TONE_TAPE);
    machine.deck.play();
    machine.run(0.1);
    expect(pitchOf(listen(machine, 0.3))).toBeCloseTo(hertz, 0);
  });

  test.each([
    [MOTOR_ON, 50],
    ["nop", 0],
  ])("after %s, the cassette input shows %i cycles in 50 ms", (motor, cycles) => {
    const { machine, times } = dragonWith(`${motor}
      low: lda $ff20 | lsra | bcc low | high: lda $ff20 | lsra | bcs high | fell: bra low`);
    const falls = times("fell");
    machine.deck.insert(TONE_TAPE);
    machine.deck.play();
    machine.run(0.0505);
    expect(falls).toHaveLength(cycles);
  });

  test("the DAC is recorded only while the motor runs", () => {
    const recorded = (motor: string) => {
      const { machine } = dragonWith(`${motor} | ${square("$ff20", "$fc")}`);
      machine.run(0.01);
      return new Set(machine.recorder.tape.pulses.subarray(2, -1));
    };
    expect(recorded(MOTOR_ON)).toEqual(new Set([512 * CYCLE]));
    expect(recorded("nop")).toEqual(new Set());
  });
});

describe("a program that writes at random to the screen, the VDG, the SAM and the PIAs", () => {
  const RIOT = `
    ${MOTOR_ON} | lda #$35 | sta $ff03 | andcc #$ef
    loop: lda <1 | ldb #76 | mul | addd <0 | addd #12345 | std <0 | eorb <2
    sta $ff22 | stb $ff20 | anda #$3f | inca | tfr $01 | stb ,x | inc $0500 | com $1234
    ldb <0 | andb #$1f | cmpb #$1a | bcc loop | ldx #$ffc0 | stb b,x
    lda <0 | anda #9 | ora #$34 | sta $ff01 | anda #$3c | sta $ff23 | bra loop
    irq: lda #$34 | sta $ff01 | lda $ff00 | adda $ff02 | adda $ff20 | adda <2 | sta <2 | rti`;
  const start = () => {
    const { machine } = dragonWith(RIOT);
    for (let address = 0x100; address < 0x8000; address++) machine.poke(address, address % 251);
    machine.deck.insert(TONE_TAPE);
    machine.deck.play();
    return machine;
  };

  test("comes out the same with every chip caught up on every cycle", () => {
    const [lazy, eager] = [start(), start()];
    eager.catchUpEveryCycle();
    const colours = new Set();
    for (let slice = 0; slice < 8; slice++) {
      expect(outcome(lazy, 0.031)).toEqual(outcome(eager, 0.031));
      for (const colour of new Set(lazy.display.picture)) colours.add(colour);
    }
    expect(colours.size).toBeGreaterThan(8);
  });

  test("carries on from a snapshot as if it had never stopped", () => {
    const machine = start();
    for (let slice = 0; slice < 8; slice++) {
      const copy = start();
      State.load(copy, State.save(machine));
      expect(outcome(copy, 0.027)).toEqual(outcome(machine, 0.027));
    }
  });
});
