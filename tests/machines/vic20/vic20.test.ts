import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { HALT, store, testCards, USUAL_WINDOW, vic20With } from "./firmware.ts";

const digest = (bytes: Uint8Array) => createHash("sha1").update(bytes).digest("hex").slice(0, 12);
const results = (machine, count: number) => Array.from({ length: count }, (_, address) => machine.peek(address));

function ran(source: string, prepare = (machine) => void machine, expansion = "none") {
  const machine = vic20With(`${source}\n${HALT}`, expansion);
  prepare(machine);
  machine.run(0.001);
  return machine;
}

describe("the map", () => {
  test.each([
    ["none", ""],
    ["3k", "04"],
    ["8k", "20"],
    ["16k", "20 40"],
    ["24k", "20 40 60"],
  ])("with %s, the RAM that is added starts at pages [%s], and elsewhere the bus floats", (expansion, fitted) => {
    const pages = ["04", "20", "40", "60", "98", "a0"];
    const probes = pages.map((page, index) => `lda #$55 | sta $${page}00 | lda $${page}00 | sta ${index}`);
    const found = results(ran(probes.join("\n"), undefined, expansion), pages.length);
    expect(found).toEqual(pages.map((page) => (fitted.includes(page) ? 0x55 : parseInt(page, 16))));
  });

  test("colour RAM is four bits wide, and ROM ignores writes", () => {
    const source = "lda #$3c | sta $9600 | sta $8008 | lda $9600 | sta 0 | lda $8008 | sta 1";
    expect(results(ran(source), 2)).toEqual([0x9c, 1]);
  });

  test("an address with both select lines high reaches both VIAs", () => {
    const source = "lda #$3c | sta $9332 | lda $9112 | sta 0 | lda #$0f | sta $9122 | lda $9132 | sta 1";
    expect(results(ran(source), 2)).toEqual([0x3c, 0x0c]);
  });

  test("an expansion that was never made is refused", () => {
    expect(() => vic20With(HALT, "32k")).toThrow(InputError);
  });
});

describe("input", () => {
  const scan = (columns: number) => `${store(0x9122, 0xff)} | ${store(0x9120, columns)} | lda $9121 | sta 0`;

  test("a key joins its column to its row, whichever is driven", () => {
    const pressA = (machine) => machine.keys.press(["A"]);
    expect([0xfb, 0x04].map((columns) => ran(scan(columns), pressA).peek(0))).toEqual([0xfd, 0xff]);
    expect(ran(`${store(0x9123, 0x02)} | lda $9120 | sta 0`, pressA).peek(0)).toBe(0xfb);
  });

  test("SHIFT LOCK closes the left SHIFT's switch", () => {
    expect(ran(scan(0xf7), (machine) => machine.keys.press(["SHIFT LOCK"])).peek(0)).toBe(0xfd);
  });

  test("each press of RESTORE makes one NMI", () => {
    const machine = ran(`${store(0x911e, 0x82)} | ${HALT} | nmi: inc 0 | lda $9111 | rti`);
    for (const move of ["press", "release", "press"]) {
      machine.keys[move](["RESTORE"]);
      machine.run(0.001);
    }
    expect(machine.peek(0)).toBe(2);
  });

  test.each([
    [{ x: 0, y: 0, fire: false }, [0x3c, 0x80]],
    [{ x: -1, y: -1, fire: false }, [0x28, 0x80]],
    [{ x: 1, y: 1, fire: true }, [0x14, 0x00]],
  ])("the joystick at %o", (joystick, expected) => {
    const source = "lda $9111 | and #$3c | sta 0 | lda $9120 | and #$80 | sta 1";
    expect(
      results(
        ran(source, (machine) => machine.moveJoystick(joystick)),
        2,
      ),
    ).toEqual(expected);
  });
});

const MOTOR_ON = store(0x911c, 0x0c);
const TAPE = { rate: 1_108_405, pulses: Uint32Array.from({ length: 2000 }, (_, at) => 150 + (at % 7) * 20), stops: [] };

describe("the Datassette", () => {
  const play = (machine) => (machine.deck.insert(TAPE), machine.deck.play());

  test("PLAY is sensed, but the tape moves only under the motor, and each cycle then raises CA1's flag", () => {
    const count = "lda $9111 | and #$40 | sta 1 | wait: lda $912d | beq wait | lda $9121 | inc 0 | jmp wait";
    expect(results(ran(count), 2)).toEqual([0, 0x40]);
    expect(results(ran(count, play), 2)).toEqual([0, 0]);
    expect(results(ran(`${MOTOR_ON} | ${count}`, play), 2)).toEqual([2, 0]);
  });

  test("the write line is recorded, and a scan of the keyboard is not", () => {
    const writes = (...values: number[]) => values.map((value) => store(0x9120, value)).join("\n");
    const { recorder } = ran(`${MOTOR_ON} | ${store(0x9122, 0xff)} | ${writes(0xfb, 0xf7, 0xef, 0, 8, 0, 8, 0)}`);
    expect([...recorder.tape.pulses.subarray(1, -1)]).toEqual([6, 6]);
  });
});

test("the screen reads as text in either set, and a character in RAM by its dots", () => {
  const cells = store(0x1e00, 8, 0x89, 0x20, 0x41, 0x31);
  const firstRow = (bases: number, prepare?) =>
    ran(`${store(0x9000, ...USUAL_WINDOW.with(2, 0x85).with(5, bases))} | ${cells}`, prepare).screenText()[0];
  expect([firstRow(0xf0), firstRow(0xf2)]).toEqual(["HI ♠1", "hi A1"]);
  const defineTwo = (machine) => {
    for (let row = 0; row < 8; row++) machine.poke(0x1000 + 8 * 8 + row, machine.peek(0x8000 + 26 * 8 + row));
    machine.poke(0x1000 + 0x41 * 8, 0x5a);
  };
  expect(firstRow(0xfc, defineTwo)).toBe("Z  ▒");
});

describe("under a program that disturbs everything", () => {
  /** It scribbles on the registers, the cells, the dots and the colours, under timer, tape and NMI interrupts. */
  const BUSY = `
    ${testCards("pal")["8x16 multicolour in RAM"]} | ${MOTOR_ON}
    ${store(0x912b, 0x50)} | ${store(0x9124, 0xe7, 1)} | ${store(0x9128, 40, 9, 0x5a)} | ${store(0x912e, 0xe2)}
    ${store(0x911b, 0xc0)} | ${store(0x9114, 0x11, 7)} | ${store(0x911e, 0xc0)} | cli
    loop: lda 0 | asl a | adc $9124 | eor $9200 | adc $9004 | eor $912a | adc $9110 | sta 0 | tax
    sta $1e00,x | inc $1000,x | inc $1900,x | sta $9600,x | sta $900f | inc 1 | bne loop
    and #$13 | sta $9000 | txa | and #1 | ora #$14 | sta $9003 | txa | ora #$cc | sta $9005 | jmp loop
    irq: pha | lda $912d | sta $912d | lda 0 | sta $900e | ora #$c0 | sta $900b | sta $900d | pla | rti
    nmi: bit $9114 | inc $900c | rti`;

  function start() {
    const machine = vic20With(BUSY);
    const sound = createHash("sha1");
    machine.deck.insert(TAPE);
    machine.deck.play();
    const listen = () => (machine.speaker.onSamples = (samples) => sound.update(samples));
    return {
      machine,
      listen,
      outcome: () => [digest(Buffer.from(JSON.stringify(State.save(machine)))), sound.digest("hex")],
    };
  }

  test("lazy and every-cycle catch-up give the same picture, sound and state", () => {
    const [lazy, eager] = [start(), start()];
    eager.machine.catchUpEveryCycle();
    for (const { machine, listen } of [lazy, eager]) {
      listen();
      machine.run(0.25);
    }
    expect(new Set(lazy.machine.display.picture).size).toBe(16);
    expect(eager.outcome()).toEqual(lazy.outcome());
  });

  test("a machine that is loaded from a saved state carries on alike", () => {
    const [first, second] = [start(), start()];
    first.machine.run(0.0731);
    State.load(second.machine, State.save(first.machine));
    for (const { machine, listen } of [first, second]) {
      listen();
      machine.run(0.1);
    }
    expect(second.outcome()).toEqual(first.outcome());
  });
});
