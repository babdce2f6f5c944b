import type { State } from "../../cores/state.ts";
import type { RomSet } from "../../roms-loader/rom-set.ts";
import type { MachineOptions } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { SIDEWAYS_RAM_BANKS, SIDEWAYS_ROM_BANKS } from "./specs.ts";

export const PAGED_ROM = 0x8000;
export const BANK_SIZE = 0x4000;
/** Memory is the address space with BASIC paged in, then what an empty socket reads as, and then the other banks. */
const EMPTY_SOCKET = 0x10000;
const BASIC_BANK = 15;
const DFS_BANK = 14;

interface Bank {
  /** For `bankAt`. */
  readonly name: string;
  /** In the machine's memory. */
  readonly offset: number;
  readonly isRam?: boolean;
}

/** The banks that share &8000 to &BFFF, and the latch that chooses among them. */
export class Sideways {
  /** All of the machine's memory, since the bus wants it in one array. */
  readonly memory: Uint8Array;
  /** The main board decodes two bits of the latch, so each socket answers to four numbers. An added board has 16. */
  private readonly banks: Bank[];
  private latch = 0;

  constructor(chosen: MachineOptions, roms: RomSet) {
    const ramBanks = SIDEWAYS_RAM_BANKS[chosen["sideways-ram"]];
    const romBanks = chosen["sideways-roms"] === "none" ? [] : Object.values(SIDEWAYS_ROM_BANKS);
    const length = ramBanks.length + romBanks.length > 0 ? 16 : 4;
    this.banks = Array.from({ length }, (_, number) => ({ name: `socket${number}`, offset: EMPTY_SOCKET }));
    let end = EMPTY_SOCKET + BANK_SIZE;
    const fit = (number: number, name: string, isRam = false): void => {
      this.banks[number % length] = { name, offset: end, isRam };
      end += BANK_SIZE;
    };
    this.banks[BASIC_BANK % length] = { name: "basic", offset: PAGED_ROM };
    if (chosen.disc === "dfs") fit(DFS_BANK, "dfs");
    for (const number of romBanks) fit(number, `socket${number}`);
    for (const number of ramBanks) fit(number, `ram${number}`, true);

    this.memory = new Uint8Array(end).fill(0xff, PAGED_ROM, end - ramBanks.length * BANK_SIZE);
    this.plugIn(BASIC_BANK, roms.basic.bytes);
    if (chosen.disc === "dfs") this.plugIn(DFS_BANK, roms.dfs.bytes);
  }

  get bank(): Bank {
    return this.banks[this.latch];
  }

  select(value: number): void {
    this.latch = value % this.banks.length;
  }

  insert(slot: string, rom: NamedBytes | undefined): void {
    if (rom !== undefined && (rom.bytes.length === 0 || rom.bytes.length > BANK_SIZE)) {
      throw new InputError(`${rom.name}: a sideways ROM has at most 16K, and this has ${rom.bytes.length} bytes`);
    }
    this.plugIn(SIDEWAYS_ROM_BANKS[slot], rom?.bytes ?? new Uint8Array());
  }

  serialise(state: State): void {
    this.latch = state.integer("socket", this.latch, 0, this.banks.length - 1);
    for (const { name, offset, isRam } of this.banks) {
      if (isRam) state.array(name, this.memory.subarray(offset, offset + BANK_SIZE));
    }
  }

  /** An 8K chip lacks the top address line, so it appears twice. */
  private plugIn(number: number, bytes: Uint8Array): void {
    const { offset } = this.banks[number % this.banks.length];
    this.memory.fill(0xff, offset, offset + BANK_SIZE).set(bytes, offset);
    if (bytes.length === BANK_SIZE / 2) this.memory.set(bytes, offset + bytes.length);
  }
}
