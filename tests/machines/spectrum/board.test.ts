import { expect, test } from "vitest";
import { at, bareSpectrum, finishFrame, pixel } from "./rig.ts";

const FRAME = 69_888;
const FIRST_FETCH = 14_336;
const [BLUE, RED, WHITE] = [1, 2, 7];

const spectrum = (...code) => bareSpectrum({}, code);

test("there is one interrupt in every 69,888 T-states, and it lasts 32", () => {
  const machine = spectrum(0xed, 0x56, 0xfb, 0x76, 0x18, 0xfc); // IM 1; loop: EI; HALT; JR loop
  machine.memory.set([0x06, 0x08, 0x10, 0xfe, 0x13, 0xc9], 0x38); // wait out the pulse; INC DE; RET
  machine.runUntil(10 * FRAME - 100);
  expect([machine.cpu.de, machine.display.frames]).toEqual([10, 9]);
  expect([-1, 0, 31, 32].map((tick) => machine.cpu.irq.assertedAt(9 * FRAME + tick))).toEqual([
    false,
    true,
    true,
    false,
  ]);
});

test("the lower RAM stalls by 6, 5, 4, 3, 2, 1, 0, 0 while the paper is fetched, and nothing else does", () => {
  const machine = spectrum();
  const stall = (tick, address) => at(machine, tick, () => machine.bus.read(address)) - 3;
  expect([-1, 0, 1, 2, 3, 4, 5, 6, 7, 8].map((tick) => stall(FIRST_FETCH + tick, 0x7fff))).toEqual([
    0, 6, 5, 4, 3, 2, 1, 0, 0, 6,
  ]);
  expect([120, 128, 224, 191 * 224, 192 * 224].map((tick) => stall(FIRST_FETCH + tick, 0x4000))).toEqual([
    6, 0, 6, 6, 0,
  ]);
  expect([0x3fff, 0x8000].map((address) => stall(FIRST_FETCH, address))).toEqual([0, 0]);
});

test.each([
  [0x00ff, 4],
  [0x00fe, 9],
  [0x40fe, 10],
  [0x40ff, 16],
])("port %i takes %i T-states at the first fetch", (port, length) => {
  const machine = spectrum();
  expect(at(machine, FIRST_FETCH, () => machine.readPort(port))).toBe(length);
});

test("an idle port floats to what the ULA is fetching", () => {
  const machine = spectrum();
  machine.memory.set([1, 3], 0x4000);
  machine.memory.set([2, 4], 0x5800);
  const values = [-1, 0, 1, 2, 3, 4].map((tick) => ((machine.clock.now = FIRST_FETCH + tick), machine.readPort(0xff)));
  expect(values).toEqual([0xff, 1, 2, 3, 4, 0xff]);
});

test("the border changes in mid-line, on a boundary of eight pixels", () => {
  const machine = spectrum();
  at(machine, FIRST_FETCH - 224 + 4 + 39, () => machine.writePort(0xfe, RED));
  finishFrame(machine);
  expect([pixel(machine, 79, -1), pixel(machine, 80, -1), pixel(machine, 100, -2), pixel(machine, -1, 0)]).toEqual([
    0,
    RED,
    0,
    RED,
  ]);
});

test("an attribute that changes between two lines of its cell shows both colours", () => {
  const machine = spectrum();
  at(machine, FIRST_FETCH - 1, () => machine.bus.write(0x5800, BLUE << 3));
  at(machine, FIRST_FETCH + 3 * 224, () => machine.bus.write(0x5800, RED << 3));
  finishFrame(machine);
  expect([0, 3, 4, 7].map((y) => pixel(machine, 0, y))).toEqual([BLUE, BLUE, RED, RED]);
});

test("FLASH swaps ink and paper every 16 frames", () => {
  const machine = spectrum();
  machine.poke(0x5800, 0x80 | (WHITE << 3) | BLUE);
  const colours = Array.from({ length: 33 }, () => (finishFrame(machine), pixel(machine, 0, 0)));
  expect(colours).toEqual([...Array(16).fill(WHITE), ...Array(16).fill(BLUE), WHITE]);
});

test("keys, the joystick and the EAR socket read on their own bits", () => {
  const machine = spectrum();
  machine.keys.press(["CAPS SHIFT", "V", "B", "P"]);
  expect([0xfefe, 0x7ffe, 0xdffe, 0xfdfe, 0x00fe].map((port) => machine.readPort(port))).toEqual([
    0xae, 0xaf, 0xbe, 0xbf, 0xae,
  ]);
  machine.moveJoystick({ x: -1, y: -1, fire: true });
  expect(machine.readPort(0x1f)).toBe(0b11010);
  machine.deck.insert({ rate: 3_500_000, pulses: Uint32Array.of(100, 100, 100), stops: [] });
  machine.deck.play();
  const start = machine.clock.now;
  expect([50, 150, 250].map((tick) => ((machine.clock.now = start + tick), machine.readPort(0xfffe) & 0x40))).toEqual([
    0, 0x40, 0,
  ]);
});

/** The beeper toggles every `13 * count + 32` T-states. */
function beep(count) {
  const machine = spectrum(0xee, 0x10, 0xd3, 0x02, 0x06, count, 0x10, 0xfe, 0x18, 0xf6);
  const samples = [];
  machine.run(0.2);
  machine.speaker.onSamples = (more) => samples.push(...more);
  machine.run(0.5);
  return samples;
}

test("the beeper sounds at its pitch, and a tone above hearing does not alias", () => {
  const tone = beep(200);
  const cycles = tone.filter((sample, index) => sample > 0 && tone[index - 1] <= 0).length;
  expect(Math.abs(cycles - 1_750_000 / (2 * (13 * 200 + 32)))).toBeLessThan(4);
  const power = (samples) => samples.reduce((sum, sample) => sum + sample * sample, 0);
  expect(power(beep(1)) / power(tone)).toBeLessThan(0.01);
});

test("a 16K machine has nothing above its RAM", () => {
  const machine = bareSpectrum({ model: "16k" });
  for (const address of [0x7fff, 0x8000, 0xffff]) machine.bus.write(address, 1);
  machine.poke(0x9000, 1);
  expect([0x7fff, 0x8000, 0x9000, 0xffff].map((address) => machine.bus.read(address))).toEqual([1, 255, 255, 255]);
});

test("late timing puts the stalls and the floating bus one T-state on", () => {
  const machine = bareSpectrum({ timing: "late" });
  machine.poke(0x4000, 9);
  expect([0, 1, 2].map((tick) => at(machine, FIRST_FETCH + tick, () => machine.bus.read(0x4000)) - 3)).toEqual([
    0, 6, 5,
  ]);
  expect([0, 1].map((tick) => ((machine.clock.now = FIRST_FETCH + tick), machine.readPort(0xff)))).toEqual([0xff, 9]);
});

test("a late machine's interrupt is caught on its first T-state by a NOP, and not by LD A,n", () => {
  const isCaught = (code: number[], ticks: number) => {
    const machine = bareSpectrum({ timing: "late" }, code);
    const { clock, cpu, timing } = machine;
    Object.assign(cpu, { iff1: true, interruptMode: 1 });
    clock.now = timing.frameTicks + 1 - ticks;
    machine.runUntil(timing.frameTicks + 3);
    return cpu.pc === 0x38;
  };
  expect([isCaught([0x00], 4), isCaught([0x3e, 0], 7), isCaught([0x3e, 0], 6)]).toEqual([true, false, true]);
});

test.each([
  ["issue3", [0xbf, 0xbf, 0xff, 0xff]],
  ["issue2", [0xbf, 0xff, 0xff, 0xff]],
])("with no tape, an %s board reads back what was sent to MIC and EAR", (board, expected) => {
  const machine = bareSpectrum({ board });
  expect([0, 8, 16, 24].map((bits) => (machine.writePort(0xfe, bits), machine.readPort(0xfffe)))).toEqual(expected);
});

test.each([
  ["sinclair", "67980"],
  ["sinclair2", "12435"],
  ["cursor", "58760"],
])("a %s joystick's left, right, up, down and fire are the keys %s", (joystick, keys) => {
  const [stick, keyboard] = [bareSpectrum({ joystick }), bareSpectrum()];
  const rows = (machine) => [0xf7fe, 0xeffe].map((port) => machine.readPort(port));
  [{ x: -1 }, { x: 1 }, { y: -1 }, { y: 1 }, { fire: true }].forEach((move, index) => {
    stick.moveJoystick({ x: 0, y: 0, fire: false, ...move });
    keyboard.keys.releaseAll();
    keyboard.keys.press([keys[index]]);
    expect(rows(stick)).toEqual(rows(keyboard));
  });
  expect(stick.readPort(0x1f)).toBe(0xff);
});

/** The first two cells' colours, after one opcode fetch whose last T-state is so far into the ULA's eight. */
function afterRefresh(options, i, phase) {
  const machine = bareSpectrum(options);
  machine.memory.set([BLUE << 3, RED << 3], 0x5800);
  machine.poke(0x5825, WHITE << 3);
  Object.assign(machine.cpu, { i, r: 0x25 });
  at(machine, FIRST_FETCH + phase - 3, () => machine.cpu.step());
  finishFrame(machine);
  return [pixel(machine, 0, 0), pixel(machine, 8, 0)];
}

test("with I in shared RAM, a refresh gives the first cell R's row, or the second cell the first's bytes", () => {
  expect([1, 2, 3, 4, 5].map((phase) => afterRefresh({ snow: "on" }, 0x40, phase))).toEqual([
    [BLUE, RED],
    [WHITE, RED],
    [BLUE, RED],
    [BLUE, BLUE],
    [BLUE, RED],
  ]);
  expect([afterRefresh({ snow: "on" }, 0x3f, 2), afterRefresh({}, 0x40, 2)].flat()).toEqual([BLUE, RED, BLUE, RED]);
});
