import type { RomSet } from "../../../roms-loader/rom-set.ts";
import { SOCKETS } from "../../../roms-loader/sockets.ts";
import type { MachineId } from "../../../tapes/common/machine-id.ts";

// The ROMs that the snapshot fixtures were made with, so they must never change. Each sets its video, sound and
// cassette motor going, and then counts for ever, showing the count on the screen and playing it as a sound.

/** The count's low and high bytes. */
export const COUNTER = {
  spectrum: [0x8000, 0x8001],
  bbc: [0x10, 0x11],
  electron: [0x10, 0x11],
  vic20: [0x10, 0x11],
  dragon: [0x11, 0x10],
};

const little = (word) => [word & 0xff, word >> 8];
const big = (word) => [word >> 8, word & 0xff];

function z80() {
  // loop: LD HL,(8000); INC HL; LD (8000),HL; LD (5800),HL; LD A,H; OUT (FE),A; IN A,(FE); JR loop
  return [0x2a, 0x00, 0x80, 0x23, 0x22, 0x00, 0x80, 0x22, 0x00, 0x58, 0x7c, 0xd3, 0xfe, 0xdb, 0xfe, 0x18, 0xef];
}

function mos6502(origin, settings, outputs) {
  // SEI, and then LDA #value; STA address for each setting
  const setUp = [0x78, ...settings.flatMap(([address, value]) => [0xa9, value, 0x8d, ...little(address)])];
  // loop: INC 10; BNE +2; INC 11; LDA 11; STA each output; JMP loop
  const stores = outputs.flatMap((address) => [0x8d, ...little(address)]);
  return [...setUp, 0xe6, 0x10, 0xd0, 0x02, 0xe6, 0x11, 0xa5, 0x11, ...stores, 0x4c, ...little(origin + setUp.length)];
}

function mc6809(origin, settings, outputs) {
  // LDA #value; STA address for each setting
  const setUp = settings.flatMap(([address, value]) => [0x86, value, 0xb7, ...big(address)]);
  // loop: LDD <10; ADDD #1; STD <10; STA each output; JMP loop
  const stores = outputs.flatMap((address) => [0xb7, ...big(address)]);
  return [...setUp, 0xdc, 0x10, 0xc3, 0x00, 0x01, 0xdd, 0x10, ...stores, 0x7e, ...big(origin + setUp.length)];
}

const MODE_4_CRTC = [63, 40, 49, 0x24, 38, 0, 32, 34, 0, 7, 0x20, 8, 0x0b, 0];
const BBC_SETTINGS = [
  ...MODE_4_CRTC.flatMap((value, register) => [
    [0xfe00, register],
    [0xfe01, value],
  ]),
  [0xfe20, 0x88],
  [0xfe21, 0x07],
  [0xfe10, 0x85],
  [0xfe45, 0x40],
];
const VIC_SETTINGS = [
  [0x9000, 12],
  [0x9001, 38],
  [0x9002, 0x96],
  [0x9003, 0x2e],
  [0x9005, 0xf0],
  [0x900e, 15],
  [0x911c, 0x0c],
];
const DRAGON_SETTINGS = [
  [0xff20, 0xfe],
  [0xff21, 0x3c],
  [0xff23, 0x3c],
];

/** For each machine: the ROM that holds the code, the code, and the reset vector with its distance from the end. */
const PROGRAMS = {
  spectrum: ["system", z80(), [], 0],
  bbc: ["os", mos6502(0xc000, BBC_SETTINGS, [0x5800, 0xfe21]), little(0xc000), 4],
  electron: [
    "os",
    mos6502(
      0xc000,
      [
        [0xfe07, 0x72],
        [0xfe03, 0x30],
      ],
      [0x6000, 0xfe06, 0xfe08],
    ),
    little(0xc000),
    4,
  ],
  vic20: ["kernal", mos6502(0xe000, VIC_SETTINGS, [0x900f, 0x900c]), little(0xe000), 4],
  dragon: ["system", mc6809(0x8000, DRAGON_SETTINGS, [0x0020, 0xff20]), big(0x8000), 2],
};

export function testFirmware(id: MachineId): RomSet {
  const roms = Object.fromEntries(SOCKETS[id].map(({ role, size }) => [role, { bytes: new Uint8Array(size) }]));
  const [role, code, vector, fromEnd] = PROGRAMS[id];
  roms[role].bytes.set(code);
  roms[role].bytes.set(vector, roms[role].bytes.length - fromEnd);
  return roms;
}
