import { expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import { comparable, watchOutput } from "../../support/output.ts";
import { at, bareSpectrum, finishFrame, pixel } from "./rig.ts";

const FRAME = 70_908;
const FIRST_FETCH = 14_362;
const [PAGING, AY_ADDRESS, AY_DATA] = [0x7ffd, 0xfffd, 0xbffd];
const [SECOND_SCREEN, BASIC_ROM, LOCK] = [8, 16, 32];
const [BLUE, RED] = [1, 2];
const BANKS = [0, 1, 2, 3, 4, 5, 6, 7];

const spectrum128 = (code?, options?) => bareSpectrum({ model: "128k", ...options }, code);

test("there is one interrupt in every 70,908 T-states, and it lasts 36", () => {
  const machine = spectrum128();
  machine.runUntil(FRAME + 100);
  expect([-1, 0, 35, 36].map((tick) => Number(machine.cpu.irq.assertedAt(FRAME + tick)))).toEqual([0, 1, 1, 0]);
});

test("each bank can be paged in at the top, where 5 and 2 are the RAM that lies lower down", () => {
  const machine = spectrum128();
  for (const bank of BANKS) {
    machine.writePort(PAGING, bank);
    machine.bus.write(0xc001, 10 + bank);
  }
  const seen = BANKS.map((bank) => (machine.writePort(PAGING, bank), [machine.bus.read(0xc001), machine.peek(0xc001)]));
  expect(seen).toEqual(BANKS.map((bank) => [10 + bank, 10 + bank]));
  expect([machine.bus.read(0x4001), machine.bus.read(0x8001)]).toEqual([15, 12]);
  expect([0, 0x4000, 0x8000, 0xc000].map((address) => machine.bankAt(address))).toEqual([
    "editor128",
    "ram5",
    "ram2",
    "ram7",
  ]);
});

test("the latch picks the ROM, answers any port with A15 and A1 low, and stays locked until a reset", () => {
  const machine = spectrum128();
  const romAfter = (port, value) => (machine.writePort(port, value), machine.bus.read(0x3fff));
  expect([romAfter(0x7fff, BASIC_ROM), romAfter(0xbffd, BASIC_ROM), romAfter(0x00fd, BASIC_ROM)]).toEqual([0, 0, 1]);
  expect([romAfter(PAGING, 0), romAfter(PAGING, BASIC_ROM | LOCK), romAfter(PAGING, 0)]).toEqual([0, 1, 1]);
  machine.reset();
  expect([machine.bus.read(0x3fff), romAfter(PAGING, BASIC_ROM)]).toEqual([0, 1]);
});

test("reading the paging port latches the floating bus", () => {
  const machine = spectrum128();
  machine.poke(0x4000, 3);
  at(machine, FIRST_FETCH, () => machine.readPort(0x3ffd));
  expect(machine.paging).toBe(3);
});

test("the odd banks stall, as do ports that look like them, on lines of 228 T-states", () => {
  const machine = spectrum128();
  const stall = (tick, address) => at(machine, FIRST_FETCH + tick, () => machine.bus.read(address)) - 3;
  expect([-1, 0, 1, 6, 128, 227, 228, 191 * 228, 192 * 228].map((tick) => stall(tick, 0x4000))).toEqual([
    0, 6, 5, 0, 0, 0, 6, 6, 0,
  ]);
  const lengths = BANKS.map((bank) => {
    machine.setPaging(bank);
    return [stall(0, 0xc000), at(machine, FIRST_FETCH, () => machine.readPort(0xc0ff))];
  });
  expect(lengths).toEqual(BANKS.map((bank) => (bank & 1 ? [6, 16] : [0, 4])));
});

test("the second screen is bank 7, for the picture and the floating bus, and can be switched to in mid-line", () => {
  const machine = spectrum128();
  machine.setPaging(7);
  for (let cell = 0; cell < 32; cell++) {
    machine.poke(0x5800 + cell, BLUE << 3);
    machine.poke(0xd800 + cell, RED << 3);
  }
  at(machine, FIRST_FETCH - 1, () => machine.writePort(PAGING, SECOND_SCREEN));
  machine.clock.now = FIRST_FETCH + 228 + 1;
  expect(machine.readPort(0xff)).toBe(RED << 3);
  finishFrame(machine);
  expect([pixel(machine, 31, 0), pixel(machine, 32, 0), pixel(machine, 0, 1)]).toEqual([BLUE, RED, RED]);
});

test.each([
  [5, 0],
  [7, SECOND_SCREEN],
])("a write to the screen through bank %i at the top shows from the line that it comes before", (bank, screen) => {
  const machine = spectrum128();
  machine.setPaging(bank | screen);
  at(machine, FIRST_FETCH + 3 * 228 - 1, () => machine.bus.write(0xd800, RED << 3));
  finishFrame(machine);
  expect([pixel(machine, 0, 2), pixel(machine, 0, 3)]).toEqual([0, RED]);
});

function setSound(machine, settings) {
  for (const [register, value] of Object.entries(settings)) {
    machine.writePort(AY_ADDRESS, Number(register));
    machine.writePort(AY_DATA, value);
  }
}

test("the AY is written and read at its ports, sounds at its pitch, and is silenced by a reset", () => {
  const machine = spectrum128([0x76]);
  setSound(machine, { 7: 0x3e, 8: 15, 0: 252 });
  expect(machine.readPort(AY_ADDRESS)).toBe(15);
  const samples = [];
  machine.run(0.2);
  machine.speaker.onSamples = (more) => samples.push(...more);
  machine.run(0.5);
  const cycles = samples.filter((sample, index) => sample > 0 && samples[index - 1] <= 0).length;
  expect(Math.abs(2 * cycles - 1_773_450 / (16 * 252))).toBeLessThan(3);
  machine.reset();
  machine.run(0.3);
  expect(Math.abs(samples.at(-1))).toBeLessThan(0.001);
});

test("paging, both screens, snow and the AY give the same lazily, eagerly and after a restore", () => {
  // loop: LD BC,7FFD; INC D; LD A,D; AND 0F; OUT (C),A; LD (HL),D; INC L; LD B,FF; OUT (C),A; LD B,BF; LD A,R;
  // XOR H; RRCA; RRCA; RRCA; OUT (C),A; DEC H; SET 7,H; SET 6,H; LD I,A; JR loop
  const code = [1, 0xfd, 0x7f, 0x14, 0x7a, 0xe6, 15, 0xed, 0x79, 0x72, 0x2c, 6, 0xff, 0xed, 0x79, 6, 0xbf, 0xed, 0x5f];
  code.push(0xac, 15, 15, 15, 0xed, 0x79, 0x25, 0xcb, 0xfc, 0xcb, 0xf4, 0xed, 0x47, 0x18, -34);
  const [lazy, eager, restored] = [0, 1, 2].map(() => spectrum128(code, { snow: "on" }));
  lazy.run(0.031);
  for (const other of [eager, restored]) State.load(other, State.save(lazy));
  eager.catchUpEveryCycle();
  const [expected, ...others] = [lazy, eager, restored].map((machine) => {
    const output = watchOutput(machine);
    machine.run(0.07);
    return { ...output.digest(), state: comparable(State.save(machine)) };
  });
  expect(others).toEqual([expected, expected]);
  expect(expected.loudest).toBeGreaterThan(0.05);
});

test("a loader that is listening at a stop in the tape has PLAY pressed for it, and a scan of the keys does not", () => {
  // loop: INC B or NOP; IN A,(FE); JR loop
  const ended = [0x04, 0x00].map((counting) => {
    const machine = spectrum128([counting, 0xdb, 0xfe, 0x18, -5]);
    machine.deck.insert({ rate: 3_500_000, pulses: Uint32Array.of(900, 900, 900, 900), stops: [2] });
    machine.deck.play();
    machine.run(0.01);
    return machine.deck.ended;
  });
  expect(ended).toEqual([true, false]);
});
