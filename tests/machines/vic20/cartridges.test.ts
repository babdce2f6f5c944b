import { expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import { readSnapshot, writeSnapshot } from "../../../machines/snapshots/files.ts";
import { restoreSnapshot, takeSnapshot } from "../../../machines/snapshots/snapshot.ts";
import { SUPER_EXPANDER } from "../../../tapes/common/config.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { joinBytes } from "../../../tapes/common/bytes.ts";
import { firmware6502 } from "../../support/asm6502.ts";
import { switchOn } from "../../support/operator.ts";
import { outcome } from "../../support/probes.ts";
import { describeWithRoms } from "../../support/roms.ts";
import { AUTOSTART, crt } from "../../tapes/cartridges/examples.ts";
import { HALT, vic20With } from "./firmware.ts";

const filled = (value: number, size = 0x2000) => new Uint8Array(size).fill(value);
const cartridge = (chips, isSuperExpander = false) => ({ name: "test.crt", bytes: crt(chips, isSuperExpander) });
/** The code must not name its own addresses. */
const starting = (source: string) => joinBytes([AUTOSTART, firmware6502(source, 0x100).subarray(0, 0x80)]);
const KERNAL_START = "sei | ldx #$ff | txs | jsr $fd8d | jsr $fd52 | jsr $fdf9 | jsr $e518 | cli";
const GREETING = starting(`${KERNAL_START} | lda #72 | jsr $ffd2 | lda #73 | jsr $ffd2 | wait: bcc wait | bcs wait`);

function afterWriting(machine, address: number) {
  machine.bus.write(address, 0x5a);
  machine.bus.read(0xe000);
  return machine.bus.read(address);
}

test("a cartridge's ROMs answer in their blocks, hide the RAM there, and give it back", () => {
  const machine = vic20With(HALT, "24k", { "ram-a000": "on" });
  expect([0x6000, 0xa000, 0xbfff].map((address) => afterWriting(machine, address))).toEqual([0x5a, 0x5a, 0x5a]);
  machine.insert("cartridge", cartridge({ 0x6000: filled(6), 0xa000: filled(10, 0x1000) }));
  const addresses = [0x5fff, 0x6000, 0x7fff, 0xa000, 0xb000];
  expect(addresses.map((address) => afterWriting(machine, address))).toEqual([0x5a, 6, 6, 10, 0x5a]);
  machine.insert("cartridge", undefined);
  expect([0x6000, 0x7fff, 0xa000].map((address) => machine.peek(address))).toEqual([0x5a, 0, 0x5a]);
});

test("a cartridge that is refused leaves the last one in", () => {
  const machine = vic20With(HALT);
  machine.insert("cartridge", cartridge({ 0xa000: filled(1) }));
  expect(() => machine.insert("cartridge", { name: "big.a0", bytes: filled(2, 0x4000) })).toThrow(/big.a0: .*room/);
  expect([machine.peek(0xa000), machine.media.cartridge.name]).toEqual([1, "test.crt"]);
});

test("RAM that is fitted is saved, and none that is not", () => {
  const machines = [0, 1].map(() => vic20With(HALT, "none", { "ram-a000": "on" }));
  for (const machine of machines) machine.insert("cartridge", cartridge({ 0xa000: filled(0, 0x1000) }, true));
  for (const address of [0x400, 0xb000]) machines[0].poke(address, 7);
  State.load(machines[1], State.save(machines[0]));
  expect([0x400, 0xb000].map((address) => machines[1].peek(address))).toEqual([7, 7]);
  expect(Object.keys(State.save(vic20With(HALT)).memory)).toEqual(["low", "main", "expansion", "colours"]);
});

test("RAM has its power-on pattern for a cartridge that is there from the start, and a later one leaves it alone", () => {
  const [early, late] = [vic20With(HALT), vic20With(HALT)];
  late.run(0.001);
  for (const machine of [early, late]) machine.insert("cartridge", cartridge({ 0xa000: filled(0) }));
  expect([early.peek(0x288), early.peek(0x289), late.peek(0x288)]).toEqual([0xff, 0, 0]);
});

test("the Super Expander's keywords are refused without its cartridge", () => {
  expect(() => vic20With(HALT, "none", SUPER_EXPANDER).basic.commandsFor(undefined)).toThrow(/need its cartridge/);
});

for (const model of ["pal", "ntsc"]) {
  const config = { machine: "vic20", options: { model } } as const;
  describeWithRoms(config, `cartridges under the ${model} KERNAL`, () => {
    test("one starts itself, and goes on from a snapshot file", () => {
      const operator = switchOn(config, { output: true });
      operator.machine.insert("cartridge", { name: "hi.a0", bytes: GREETING });
      operator.run(2);
      expect([operator.printed, operator.machine.screenText()[0]]).toEqual(["HI", "HI"]);
      const file = { name: "hi.typein", bytes: writeSnapshot(takeSnapshot(operator)) };
      const restored = restoreSnapshot(readSnapshot(file), operator.machine.roms);
      expect(outcome(restored.machine, 0.05)).toEqual(outcome(operator.machine, 0.05));
    });

    test("an image on tape is loaded into RAM at $A000, and started", () => {
      const file = { name: "HI", kind: "code", data: GREETING, loadAddress: 0xa000 } as const;
      const operator = switchOn(config, { options: { "ram-a000": "on" } }).load(ENCODINGS.vic20.encode([file]), [file]);
      operator.run(30);
      expect(operator.machine.screenText()[0]).toBe("HI");
    });

    test("one that starts BASIC for itself and reads its input, as the Super Expander does, has 3K more", () => {
      // The input vector is pointed at JSR $F20E, RTS, which is put at $02A1.
      const wedge = [
        [0x2a1, 0x20],
        [0x2a2, 0x0e],
        [0x2a3, 0xf2],
        [0x2a4, 0x60],
        [0x324, 0xa1],
        [0x325, 0x02],
      ]
        .map(([address, value]) => `lda #${value} | sta ${address}`)
        .join("\n");
      const rom = starting(
        `${KERNAL_START} | jsr $e45b | jsr $e3a4 | jsr $e404 | ${wedge} | ldx #$fb | txs | jmp $c474`,
      );
      const operator = switchOn(config, { options: SUPER_EXPANDER });
      operator.machine.insert("cartridge", cartridge({ 0xa000: rom }, true));
      operator.typeListing("10 INPUT A:PRINT A;FRE(0)>6000").enter("RUN").type("7\n");
      expect([operator.run(20), operator.printed]).toEqual(["prompt", "? \n 7 -1 \n"]);
    });
  });
}
