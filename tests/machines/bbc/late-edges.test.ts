// The serial ULA hears a tape's edges late, unless one could make the 6850 interrupt.
import { expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { comparable } from "../../support/output.ts";
import { bbcRunning, store } from "./firmware.ts";

const TAPE = ENCODINGS.bbc.encode([
  { name: "T", kind: "data", data: Uint8Array.from({ length: 40 }, (_, at) => 37 * at) },
]);
const FIRST_BYTE = TAPE.pulses.findIndex((length, at) => at > 2000 && length > 1.5 * TAPE.pulses[at - 1]);
const [INTERRUPTS, TIMES] = [0, 1];

test.each([
  ["8N1, divided by 16", 0x95, "nop"],
  ["7E2, divided by 1", 0x80, "nop"],
  ["8N1, divided by 64", 0x96, "nop"],
  ["a format that keeps changing", 0x95, "lda $fe44 | and #$1d | ora #$80 | sta $fe08"],
  ["a status that is polled", 0x95, "lda $fe08 | adc 2 | sta 2"],
])(
  "with %s, each interrupt comes on the cycle that it would if every edge were heard at once",
  (_, control, idling) => {
    const source = `${store(0xfe08, 0x03, control)} | ${store(0xfe10, 0x85)} | cli
    again: ldx #99 | dex | bne *-1 | ${idling} | jmp again
    irq: pha | inc ${INTERRUPTS} | lda $fe44 | adc ${TIMES} | sta ${TIMES} | lda $fe09 | pla | rti`;
    const [lazy, eager] = [bbcRunning(source), bbcRunning(source)];
    eager.catchUpEveryCycle();
    for (const machine of [lazy, eager]) {
      machine.display.enabled = false;
      machine.deck.insert(TAPE);
      machine.deck.seek(FIRST_BYTE - 1000);
      machine.deck.play();
      machine.run(0.45);
    }
    expect(lazy.peek(INTERRUPTS)).toBeGreaterThan(4);
    expect(comparable(State.save(lazy))).toEqual(comparable(State.save(eager)));
  },
);
