import type { Machine } from "../../../machines/machine.ts";
import * as dragon from "../dragon/firmware.ts";
import * as electron from "../electron/firmware.ts";
import { bareSpectrum } from "../spectrum/rig.ts";
import * as vic20 from "../vic20/firmware.ts";
import { type Scene, secondsFor } from "./mame.ts";

/** A machine with firmware of ours, and what it is made to show. */
interface TestCard {
  title: string;
  create(): Machine;
  scenes: Scene[];
  /** MAME's driver and its options. */
  command: string[];
  /** MAME's name for each ROM, and the roles of ours that make it up. */
  roms: Record<string, string[]>;
  /** Where our picture's top left corner is in MAME's. */
  corner: [x: number, y: number];
}

const ELECTRON_SCREENS = [0x30, 0x30, 0x30, 0x40, 0x58, 0x58, 0x60];
const SCROLLED = 0x71;

const ELECTRON: TestCard = {
  title: "Electron",
  create: () => electron.electronWith(electron.TEST_CARD).machine,
  scenes: ELECTRON_SCREENS.flatMap((screen, mode) =>
    [screen, SCROLLED].map((page): Scene => ({
      name: `mode ${mode}${page === SCROLLED ? ", scrolled" : ""}`,
      pokes: [
        [electron.MODE, mode],
        [electron.START_PAGE, page],
      ],
    })),
  ),
  command: ["electron", "-exp", ""],
  roms: { "os_basic.ic2": ["basic", "os"] },
  corner: [-32, -12],
};

/** What goes to the VDG, and to the SAM. */
const DRAGON_MODES = {
  "text and SG4": [0x00, 0],
  SG8: [0x00, 2],
  SG12: [0x00, 4],
  SG24: [0x00, 6],
  CG1: [0x80, 1],
  RG1: [0x90, 1],
  CG2: [0xa0, 2],
  RG2: [0xb0, 3],
  CG3: [0xc0, 4],
  RG3: [0xd0, 5],
  CG6: [0xe0, 6],
  RG6: [0xf0, 6],
  SG6: [0x10, 0],
};
const SECOND_COLOUR_SET = 0x08;
/** In SG6, MAME ignores the inverse bit of the bytes that are not blocks, against the datasheet. */
const ONLY_BLOCKS = Array.from({ length: 0x200 }, (_, at): [number, number] => [0x400 + at, 0x80 | ((at * 5) & 0x7f)]);

const dragonCard = (title: string, options: object, driver: string, roms: TestCard["roms"]): TestCard => ({
  title,
  create: () => dragon.dragonWith(dragon.TEST_CARD, options).machine,
  scenes: Object.entries(DRAGON_MODES).flatMap(([mode, [vdg, sam]]) =>
    [0, SECOND_COLOUR_SET].map((set): Scene => ({
      name: `${mode}${set ? ", second colours" : ""}`,
      pokes: [[dragon.VDG_MODE, vdg | set], [dragon.SAM_MODE, sam], ...(mode === "SG6" ? ONLY_BLOCKS : [])],
    })),
  ),
  command: [driver, "-ext", ""],
  roms,
  corner: [0, 0],
});

const vicCards = (model: string, driver: string, kernal: string, corner: TestCard["corner"]) =>
  Object.entries(vic20.testCards(model)).map(([name, source]): TestCard => ({
    title: `${model.toUpperCase()} VIC-20, ${name}`,
    create: () => vic20.vic20With(`${source}\n${vic20.HALT}`, "none", { model }),
    scenes: [{ name }],
    command: [driver, "-iec8", ""],
    roms: { [kernal]: ["kernal"], "901486-01.ue11": ["basic"], "901460-03.ud7": ["chargen"] },
    corner,
  }));

const PAGING = 0x8000;
// prettier-ignore
const TWO_SCREENS = [
  0x01, 0xfd, 0x7f, 0x3e, 0x07, 0xed, 0x79, // LD BC,7FFD; LD A,7; OUT (C),A
  0x3e, 0x05, 0xd3, 0xfe, 0x21, 0x00, 0x40, // LD A,5; OUT (FE),A; LD HL,4000
  0x7d, 0x07, 0x84, 0xcb, 0xbf, 0x77, //       fill: LD A,L; RLCA; ADD A,H; RES 7,A; LD (HL),A
  0x23, 0x7c, 0xb5, 0x20, 0xf5, //             INC HL; LD A,H; OR L; JR NZ,fill
  0x3a, 0x00, 0x80, 0xed, 0x79, 0x18, 0xf9, // show: LD A,(PAGING); OUT (C),A; JR show
];

export const SPECTRUM_128K_ROMS = { "zx128_0.rom": ["editor128"], "zx128_1.rom": ["basic128"] };

const SPECTRUM_128K: TestCard = {
  title: "Spectrum 128K",
  create: () => bareSpectrum({ model: "128k" }, TWO_SCREENS),
  scenes: [
    { name: "first screen", pokes: [[PAGING, 0]] },
    { name: "second screen", pokes: [[PAGING, 8]] },
  ],
  command: ["spec128"],
  roms: SPECTRUM_128K_ROMS,
  corner: [16, 16],
};

export const TEST_CARDS: TestCard[] = [
  SPECTRUM_128K,
  ELECTRON,
  ...vicCards("pal", "vic20p", "901486-07.ue12", [4, 18]),
  ...vicCards("ntsc", "vic20", "901486-06.ue12", [0, 14]),
  dragonCard("Dragon 32", {}, "dragon32", { "d32.rom": ["system"] }),
  dragonCard("Dragon 64", { model: "64" }, "dragon64", { "d64_1.rom": ["basic32k"], "d64_2.rom": ["basic64k"] }),
  dragonCard("CoCo 2", { model: "coco", artifacts: "off" }, "coco2", {
    "extbas11.rom": ["extended"],
    "bas12.rom": ["color"],
  }),
];

export function romsForMame(machine: Machine, names: TestCard["roms"]) {
  const image = (roles: string[]) => Buffer.concat(roles.map((role) => machine.roms[role].bytes));
  return Object.fromEntries(Object.entries(names).map(([name, roles]) => [name, image(roles)]));
}

/** Our picture at the end of each scene. */
export function picturesOf(machine: Machine, scenes: Scene[]) {
  return scenes.map(({ name, pokes = [] }, index) => {
    for (const [address, value] of pokes) machine.poke(address, value);
    machine.run(secondsFor(index));
    return { name, width: machine.display.shape.width, pixels: machine.display.picture.slice() };
  });
}
