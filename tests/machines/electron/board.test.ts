import { describe, expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import { AcornModulator, ACORN_RATE, findAcornBursts } from "../../../tapes/cassette/encodings/acorn-signal.ts";
import { TapeBuilder } from "../../../tapes/cassette/tape-builder.ts";
import { gaps, listen, outcome, pitchOf } from "../../support/probes.ts";
import { electronWith } from "./firmware.ts";

const MICROSECOND = 16;
const LINE = 64 * MICROSECOND;
const FRAME = 625 * LINE;
const inMode = (mode: number) => `lda #${mode << 3} | sta $fe07`;

function tapeOf(bytes: number[]) {
  const modulator = new AcornModulator(new TapeBuilder(ACORN_RATE));
  modulator.carrier(100);
  modulator.bytes(bytes);
  modulator.carrier(100);
  return modulator.tape.finish();
}

describe("interrupts", () => {
  /** The ticks in the second frame on which the IRQ line falls. */
  function interruptTicks(mode: number, enabled: number) {
    const { machine } = electronWith(`
      ${inMode(mode)} | lda #${enabled} | sta $fe00 | ldx #$ff | txs | cli | wait: jmp wait
      irq: lda #$30 | sta $fe05 | rti`);
    const ticks = new Set<number>();
    machine.watchpoints.add(machine.peek(0xfffe) | (machine.peek(0xffff) << 8), () => {
      let tick = machine.clock.now;
      while (machine.cpu.irq.assertedAt(tick - 1)) tick--;
      if (tick > FRAME) ticks.add(tick - FRAME);
    });
    machine.runUntil(2 * FRAME);
    return [...ticks];
  }

  // David Banks's logic analyser captures of a Ferranti ULA, in timings/ of hoglet67/ElectronFpga.
  test.each([
    [4, [101_361, 261_887, 421_361, 581_375]],
    [6, [101_361, 255_743, 421_361, 575_231]],
  ])("in mode %i they come on the ticks measured on a real ULA", (mode, ticks) => {
    expect(interruptTicks(mode, 0x0c)).toEqual(ticks);
  });

  test("each can be enabled alone", () => {
    expect(interruptTicks(0, 0x08)).toEqual([101_361, 421_361]);
    expect(interruptTicks(3, 0x04)).toEqual([255_743, 575_231]);
  });

  test("the status shows power-on once, and flags that are not enabled", () => {
    const { machine } = electronWith("lda $fe00 | sta 0 | loop: lda $fef0 | sta 1 | jmp loop");
    machine.run(0.02);
    expect([machine.peek(0), machine.peek(1)]).toEqual([0xa2, 0xac]);
  });
});

describe("the CPU's speed", () => {
  // JMP * is three reads. The ULA takes 40 microseconds of each line that it fetches in modes 0 to 3.
  test.each([
    [0, 256],
    [1, 256],
    [2, 256],
    [3, 200],
    [4, 0],
    [5, 0],
    [6, 0],
  ])("in mode %i, a program in RAM loses 40 microseconds on each of %i lines in a field", (mode, lines) => {
    const { machine } = electronWith(`${inMode(mode)} | jmp $200`);
    [0x4c, 0x00, 0x02].forEach((byte, index) => machine.poke(0x200 + index, byte));
    let turns = 0;
    machine.watchpoints.add(
      0x200,
      () => (turns += Number(machine.clock.now >= FRAME && machine.clock.now < 4 * FRAME)),
    );
    machine.runUntil(5 * FRAME);
    expect(turns).toBe(625 * 64 - 2 * 40 * lines);
  });

  // Besides its one access, the loop has six cycles in ROM, or nine with the extra JMP.
  test.each([
    ["ROM", 0, 10, "$c000", "", 3.5],
    ["BASIC", 0, 10, "$8000", "", 3.5],
    ["an empty ROM socket", 0, 12, "$8000", "", 3.5],
    ["RAM", 6, 10, "$1000", "", 4],
    ["RAM, out of step", 6, 10, "$1000", "jmp *+3", 6],
    ["the ULA, which does not wait for the picture", 0, 10, "$fe00", "", 4],
    ["an expansion page", 0, 10, "$fc00", "", 4],
    ["the keyboard", 0, 8, "$8000", "", 4],
  ])("a loop in ROM that reads %s", (_, mode, rom, address, more, microseconds) => {
    const { machine, times } = electronWith(`
      ${inMode(mode)} | lda #${rom} | sta $fe05 | loop: lda ${address} | ${more} | jmp loop`);
    const turns = times("loop");
    machine.run(0.001);
    expect(new Set(gaps(turns.slice(1)))).toEqual(new Set([microseconds * MICROSECOND]));
  });

  test("in mode 0 a read of RAM from ROM ends only in the last 24 microseconds of a line", () => {
    const { machine, times } = electronWith(`${inMode(0)} | loop: lda $1000 | done: jmp loop`);
    const ends = times("done");
    machine.runUntil(200 * LINE);
    const offsets = ends.map((tick) => (((tick - 1) % LINE) + 1) / MICROSECOND);
    expect([Math.min(...offsets), Math.max(...offsets) <= 64]).toEqual([41, true]);
  });
});

describe("paging", () => {
  test("ROMs 0 to 7 can be reached from BASIC only by way of 12 to 15", () => {
    const reads = [10, 11, 3, 12, 3, 10].map((rom, index) => `lda #${rom} | sta $fe05 | lda $9000 | sta ${index}`);
    const { machine } = electronWith(`${reads.join("|")} | stop: jmp stop`);
    machine.run(0.001);
    // An empty socket leaves the address's high byte on the bus.
    expect([...machine.bus.memory.subarray(0, 6)]).toEqual([0xba, 0xba, 0xba, 0x90, 0x90, 0xba]);
  });

  test("the keyboard is ROM 8, with an address line for each four keys", () => {
    const { machine } = electronWith("lda #8 | sta $fe05 | stop: jmp stop");
    machine.run(0.001);
    machine.keys.press(["SPACE", "Q", "FUNC", "CTRL"]);
    machine.run(0.02);
    expect([0xbffe, 0xafff, 0x9fff, 0xbffd, 0x8000].map((address) => machine.peek(address))).toEqual([8, 2, 6, 0, 14]);
  });

  test("BREAK holds the CPU, and restarts it with memory kept", () => {
    const { machine } = electronWith("inc 0 | loop: inc 1 | jmp loop");
    machine.run(0.001);
    machine.keys.press(["BREAK"]);
    const count = machine.peek(1);
    machine.run(0.05);
    expect([machine.peek(0), machine.peek(1)]).toEqual([1, count]);
    machine.keys.release(["BREAK"]);
    machine.run(0.001);
    expect(machine.peek(0)).toBe(2);
  });
});

describe("sound and tape", () => {
  test.each([9, 70, 255])("a count of %i sounds at 1 MHz / (32 × (count + 1))", (count) => {
    const { machine } = electronWith(`lda #${count} | sta $fe06 | lda #2 | sta $fe07 | stop: jmp stop`);
    machine.run(0.1);
    expect(pitchOf(listen(machine, 0.4))).toBeCloseTo(1e6 / (32 * (count + 1)), 0);
  });

  const BYTES = [0x2a, 0x00, 0xff, 0x55, 0x80, 0x01];

  test("high tone is flagged, and then each byte as it arrives", () => {
    const { machine, times } = electronWith(`
      lda #$70 | sta $fe07 | tone: bit $fe00 | bvc tone | heard: ldx #0
      next: lda $fe00 | and #$10 | beq next | got: lda $fe04 | sta 0,x | inx | bne next`);
    const [heard, got] = [times("heard"), times("got")];
    machine.deck.insert(tapeOf(BYTES));
    machine.deck.play();
    machine.run(0.2);
    expect(heard).toHaveLength(1);
    expect(got).toHaveLength(BYTES.length);
    expect([...machine.bus.memory.subarray(0, BYTES.length)]).toEqual(BYTES);
  });

  test("bytes are sent back to back, at 1202 baud", () => {
    const { machine, times } = electronWith(`
      lda #$74 | sta $fe07 | ldy #200 | leader: dex | bne leader | dey | bne leader
      next: lda $fe00 | and #$20 | beq next | send: lda bytes,y | sta $fe04 | iny | cpy #6 | bne next
      stop: jmp stop | bytes: .byte ${BYTES}`);
    const sent = times("send");
    machine.run(0.3);
    expect(findAcornBursts(machine.recorder.tape).map(({ bytes }) => bytes)).toEqual([BYTES]);
    for (const gap of gaps(sent.slice(1))) expect(16e6 / (gap / 10)).toBeCloseTo(1202, -0.5);
  });
});

describe("a program that writes at random to the screen and the ULA", () => {
  const RIOT = `
    ldx #$ff | txs | lda #$5c | sta $fe00 | cli
    loop: lda 0 | asl | asl | sec | adc 0 | sta 0 | sta 2 | eor 4 | adc 1 | sta 1
    and #$7f | ora #$08 | sta 3 | ldy #0 | lda 0 | sta (2),y | inc $6100 | inc $7f00
    lda 1 | and #$0f | beq loop | tax | lda 0 | ora #$40 | sta $fe00,x | jmp loop
    irq: pha | lda $fe00 | adc $fe04 | adc 4 | sta 4 | lda #$7a | sta $fe05 | pla | rti`;
  const start = () => {
    const { machine } = electronWith(RIOT);
    machine.deck.insert(tapeOf(Array.from({ length: 50 }, (_, index) => 5 * index)));
    machine.deck.play();
    return machine;
  };

  test("comes out the same with every chip caught up on every cycle", () => {
    const [lazy, eager] = [start(), start()];
    eager.catchUpEveryCycle();
    for (let slice = 0; slice < 8; slice++) expect(outcome(lazy, 0.031)).toEqual(outcome(eager, 0.031));
    expect(new Set(lazy.display.picture).size).toBeGreaterThan(3);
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
