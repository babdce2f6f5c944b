import { expect, test } from "vitest";
import { State } from "../../../cores/state.ts";
import { bbcRunning, store } from "./firmware.ts";

const page = (bank: number) => store(0xfe30, bank);
const FITTED = { "sideways-roms": "board", "sideways-ram": "32k" };

test("sideways RAM keeps what is written to each bank, and ROM does not", () => {
  const banks = [4, 5, 6, 15];
  const writes = banks.map((bank) => `${page(bank)} | ${store(0xbfff, bank)}`);
  const reads = banks.map((bank, index) => `${page(bank)} | lda $bfff | sta ${index}`);
  const source = [...writes, ...reads, page(5)].join("|");
  const machine = bbcRunning(source, FITTED);
  machine.run(0.001);
  expect([0, 1, 2, 3].map((address) => machine.peek(address))).toEqual([4, 5, 0xff, 0x42]);

  const copy = bbcRunning(source, FITTED);
  State.load(copy, State.save(machine));
  copy.poke(0x8000, 9);
  expect([copy.bankAt(0x8000), copy.peek(0x8000), copy.peek(0xbfff)]).toEqual(["ram5", 9, 5]);
});

test("an 8K sideways ROM appears twice, and can be taken out", () => {
  const machine = bbcRunning(page(13), FITTED);
  machine.insert("sideways13", { name: "small.rom", bytes: new Uint8Array(0x2000).fill(7, 0, 1) });
  machine.run(0.001);
  expect([0x8000, 0x8001, 0xa000].map((address) => machine.peek(address))).toEqual([7, 0, 7]);
  machine.insert("sideways13", undefined);
  expect(machine.peek(0x8000)).toBe(0xff);
  expect(() => machine.insert("sideways13", { name: "big.rom", bytes: new Uint8Array(0x8000) })).toThrow(
    "big.rom: a sideways ROM has at most 16K",
  );
});

test("each part is saved only where it is fitted", () => {
  const keysOf = (options) => Object.keys(State.save(bbcRunning("nop", options)));
  const added = (options) => keysOf(options).filter((key) => !keysOf({}).includes(key));
  expect(added(FITTED)).toEqual(["ram4", "ram5"]);
  expect(added({ disc: "dfs" })).toEqual(["discs"]);
});

test("a file that is no disc is refused, and the drive keeps what it had", () => {
  const machine = bbcRunning("nop", { disc: "dfs" });
  const bytes = new Uint8Array(512);
  machine.insert("drive1", { name: "good.ssd", bytes });
  expect(() => machine.insert("drive1", { name: "huge.ssd", bytes: new Uint8Array(655360) })).toThrow(
    /^huge.ssd: .*too large/,
  );
  expect(machine.contentsOf("drive1")).toBe(bytes);
});
