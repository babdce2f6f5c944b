// The VIC-20's ROM polls a VIA between a tape's interrupts. Such turns are counted, and idle edges are heard late.
import { expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import { COMMODORE_RATE } from "../../../tapes/cassette/encodings/commodore-rates.ts";
import { comparable } from "../../support/output.ts";
import { randomFrom } from "../../support/random.ts";
import { store, USUAL_WINDOW, vic20With } from "./firmware.ts";

const RUNS = Number(process.env.TYPEIN_CASES ?? 6) * 10;
const MOTOR_ON = store(0x911c, 0x0c);

const LOOPS = [
  "lda $02a0 | cmp $0315 | clc | bne leave | jsr stopKey | lda $912d | and #$40 | beq wait",
  "php | sei | bit $912d | bvs *+5 | plp | bvc wait | php | plp | pha | pla",
  "lda 6 | sta 7 | sta $0292 | beq wait",
  "lda $911d | ldx $912d | txa | and #$60 | beq wait",
  "lda $9124 | and #$80 | beq wait",
];
/** Each has its registers as they were after a turn, if an interrupt has not moved them. */
const LOOPS_ON_REGISTERS = ["lda 6", "ldx #1", "ldy #1", "ldx 6", "ldy $0292", "tax", "tay", "txa", "tya"].concat([
  "cpx #2",
  "cpy #2",
  "cpx 6",
  "cpy $0292",
  "stx 7",
  "sty $0292",
]);
/** What an interrupt may do to the loop that it returns to. */
const UPSETS = [
  "nop",
  "inc $02a0 | dec $02a0",
  "lda 2 | and #8 | sta $02a0",
  "lda 2 | and #16 | sta 6",
  "lda 2 | and #4 | sta 7",
  "lda 2 | and #8 | lsr a | lsr a | ora #$fc | sta $91",
  "lda 2 | and #1 | sta $912c",
  "lda 2 | and #7 | sta $9125",
  "lda 2 | and #3 | sta $9129",
  "lda 2 | and #16 | ora #$40 | sta $0329",
  "tsx | inc $0101,x",
  "tsx | lda $0102,x | eor #1 | sta $0102,x",
  "iny",
];

function firmware(loop: string, upset: string): string {
  return `ldx #$ff | txs | ${MOTOR_ON} | ${store(0x912e, 0x82)} | ${store(0x0329, 0x40)} | cli
    wait: ${loop}
    leave: inc 3 | lda $9124 | adc 4 | sta 4 | lda $9128 | jmp wait
    stopKey: jsr inner | clc | rts
    inner: lda $0329 | and #16 | bne other | lda $91 | cmp #$fe | bne *+4 | inc 5 | rts
    other: inc 8 | rts
    irq: pha | inc 2 | lda $9121 | lda $9128 | adc 9 | sta 9 | ${upset} | pla | rti`;
}

function playing(source: string, seed: number) {
  const random = randomFrom(seed);
  const machine = vic20With(source);
  const pulses = Uint32Array.from({ length: 600 }, () => (random(40) === 0 ? 0 : 10 + random(600)));
  machine.display.enabled = false;
  USUAL_WINDOW.forEach((value, register) => machine.bus.write(0x9000 + register, value));
  for (let cell = 0; cell < 0x200; cell++) machine.poke(0x1e00 + cell, random(0x100));
  machine.deck.insert({ rate: 1_000_000, pulses, stops: [300 + random(200)] });
  machine.deck.play();
  return machine;
}

function expectSameWithNoShortCuts(source: string, seed: number) {
  const [fast, eager] = [playing(source, seed), playing(source, seed)];
  eager.catchUpEveryCycle();
  for (let slice = 0; slice < 12; slice++) {
    for (const machine of [fast, eager]) machine.run(0.0131);
    expect(comparable(State.save(fast)), source).toEqual(comparable(State.save(eager)));
  }
  expect(fast.deck.pulse).toBeGreaterThan(200);
}

test("a loop that waits on memory or a VIA ends as it does with no short cuts, whatever its interrupts do", () => {
  for (let run = 0; run < RUNS; run++) {
    expectSameWithNoShortCuts(firmware(LOOPS[run % LOOPS.length], UPSETS[run % UPSETS.length]), run + 1);
  }
});

test.each(LOOPS_ON_REGISTERS)("so does a loop of %s, whose interrupts change X and Y", (instruction) => {
  const upset = "txa | adc 4 | sta 4 | tya | adc 5 | sta 5 | lda 2 | lsr a | and #3 | tax | eor #1 | tay";
  expectSameWithNoShortCuts(firmware(`${instruction} | jmp wait`, upset), 1);
});

test("a motor that is pulsed turns the tape as far as it does with no short cuts", () => {
  const source = `${store(0x911c, 0x0a)} | again: lda $9111 | inc $0200,x | jmp again`;
  const [fast, eager] = [playing(source, 1), playing(source, 1)];
  eager.catchUpEveryCycle();
  for (const machine of [fast, eager]) machine.run(0.05);
  expect(fast.deck.pulse).toBeGreaterThan(5);
  expect(comparable(State.save(fast))).toEqual(comparable(State.save(eager)));
});

test("the turns of such a loop are not run", () => {
  const [reads, eagerReads] = [false, true].map((isEager) => {
    const machine = playing(firmware(LOOPS[0], "lda $9124"), 1);
    const { board } = machine.bus;
    const { readCycle } = board;
    let polls = 0;
    board.readCycle = (address) => ((polls += Number(address === 0x912d)), readCycle(address));
    if (isEager) machine.catchUpEveryCycle();
    machine.run(0.08);
    return polls;
  });
  expect(reads).toBeLessThan(eagerReads / 3);
});

test("a host may run another machine from within a frame's callback", () => {
  const source = "again: inx | txa | sta $9600,x | sta $900f | adc 0 | sta 0 | jmp again";
  const [alone, nested, other] = [vic20With(source), vic20With(source), vic20With("again: iny | jmp again", "8k")];
  nested.display.onFrame = () => other.run(0.001);
  for (const machine of [alone, nested]) machine.run(0.1);
  expect(other.seconds).toBeGreaterThan(0.003);
  expect(comparable(State.save(nested))).toEqual(comparable(State.save(alone)));
});

test("the deck looks past its next edge only if that is an ordinary one", () => {
  const { clock, deck } = vic20With("jmp *");
  deck.insert({ rate: COMMODORE_RATE, pulses: Uint32Array.of(10, 20, 0, 40, 50, 60, 70, 80), stops: [5] });
  deck.setMotor(true);
  deck.play();
  const ahead = [0, 1, 3, 4, 6].map((pulse) => (deck.seek(pulse), deck.edgeAhead(1) - clock.now));
  expect(ahead).toEqual([10 + 20, 20, 40 + 50, 50, 70]);
});
