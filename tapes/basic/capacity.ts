import { configOf, familyOf, modelOf, type Target, SUPER_EXPANDER } from "../common/config.ts";
import type { MachineId } from "../common/machine-id.ts";

/** The room that a machine gives a BASIC program. */
export interface Capacity {
  /** Bytes for the program and its variables, at power-on. */
  readonly memory: number;
  /** The same with all the RAM that can be fitted, or that a program can take back from the screen. */
  readonly mostMemory: number;
  /** What to do about a program that needs more than `memory`. */
  readonly moreMemory?: string;
  readonly screen: Screen;
  /** What MODE selects. */
  readonly modes?: readonly Screen[];
  /** The bytes in one element of an array, by the last character of its name. */
  readonly elementSizes: { readonly $: number; readonly "%"?: number; readonly number: number };
  /** The lowest subscript. */
  readonly arrayBase: number;
}

export interface Screen {
  readonly columns: number;
  readonly rows: number;
  /** The bytes that it takes from BASIC, beyond those of the power-on screen. */
  readonly cost?: number;
}

const ACORN_PAGE = 0x0e00;
const ACORN_RAM_TOP = 0x8000;
const BITMAP_MODES = [
  { columns: 80, rows: 32, size: 0x5000 },
  { columns: 40, rows: 32, size: 0x5000 },
  { columns: 20, rows: 32, size: 0x5000 },
  { columns: 80, rows: 25, size: 0x4000 },
  { columns: 40, rows: 32, size: 0x2800 },
  { columns: 20, rows: 32, size: 0x2800 },
  { columns: 40, rows: 25, size: 0x2000 },
];

/** The two Acorns differ in what MODE 7 gives, which is where both start. */
function acorn(mode7Size: number): Capacity {
  const screen = { columns: 40, rows: 25 };
  const memory = ACORN_RAM_TOP - mode7Size - ACORN_PAGE;
  const modes = [...BITMAP_MODES.map(({ size, ...shape }) => ({ ...shape, cost: size - mode7Size })), screen];
  return { memory, mostMemory: memory, screen, modes, elementSizes: { $: 4, "%": 4, number: 5 }, arrayBase: 0 };
}

/** Of each family's usual model. */
export const CAPACITIES: Record<MachineId, Capacity> = {
  spectrum: {
    memory: 41473,
    mostMemory: 41641,
    moreMemory: "CLEAR 65535",
    screen: { columns: 32, rows: 22 },
    elementSizes: { $: 1, number: 5 },
    arrayBase: 1,
  },
  bbc: acorn(0x0400),
  electron: acorn(0x2000),
  vic20: {
    memory: 3583,
    mostMemory: 28159,
    moreMemory: "a RAM expansion",
    screen: { columns: 22, rows: 23 },
    elementSizes: { $: 3, "%": 2, number: 5 },
    arrayBase: 0,
  },
  dragon: {
    memory: 24873,
    mostMemory: 29481,
    moreMemory: "PCLEAR 1",
    screen: { columns: 32, rows: 16 },
    elementSizes: { $: 5, number: 5 },
    arrayBase: 0,
  },
};

const SPECTRUM_UPPER_RAM = 0x8000;
/** The disc filing system moves PAGE up to &1900. */
const DFS_WORKSPACE = 0x1900 - ACORN_PAGE;
/** The cartridge holds 3K of RAM, and keeps 136 bytes for itself. */
const SUPER_EXPANDER_MEMORY = 6519;
/** A larger expansion moves BASIC, and leaves out any 3K one. */
const VIC_MEMORY: Record<string, number | undefined> = { "3k": 6655, "8k": 11775, "16k": 19967, "24k": 28159 };

/** The 128K Spectrums and the Dragon 64 start with the same room for BASIC as their elders, and so does the CoCo. */
export function capacityFor(target: Target): Capacity {
  const usual = CAPACITIES[familyOf(target)];
  const { machine, options } = configOf(target);
  if (machine === "spectrum" && modelOf(target) === "16k") {
    const [memory, mostMemory] = [usual.memory - SPECTRUM_UPPER_RAM, usual.mostMemory - SPECTRUM_UPPER_RAM];
    return { ...usual, memory, mostMemory, moreMemory: "CLEAR 32767" };
  }
  if (options.disc === "dfs")
    return { ...usual, memory: usual.memory - DFS_WORKSPACE, moreMemory: "giving up its disc drives" };
  if (machine !== "vic20") return usual;
  const memory = VIC_MEMORY[options.expansion] ?? (options.basic === SUPER_EXPANDER.basic ? SUPER_EXPANDER_MEMORY : 0);
  return memory ? { ...usual, memory, moreMemory: "a larger RAM expansion" } : usual;
}
