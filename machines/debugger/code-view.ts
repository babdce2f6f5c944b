import { type Disassembled, hexByte, hexWord } from "../../cores/disassembly.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { Machine } from "../machine.ts";
import type { BankedAddress } from "./addresses.ts";
import type { Beam, DebugTarget, Register } from "./target.ts";

export interface Instruction extends Disassembled {
  /** The names of the ROM's entry points: the one that it is, and the one that it goes to. */
  readonly label?: string;
  readonly targetName?: string;
}

/** "3E 41". */
export function bytesOf({ bytes }: Disassembled): string {
  return bytes.map((byte) => hexByte(byte).slice(1)).join(" ");
}

/** What there is to say of an instruction besides its text; often nothing. */
export function remarkOn({ label, targetName, isUndocumented }: Instruction): string {
  return [label && `start of ${label}`, targetName, isUndocumented && "undocumented"].filter(Boolean).join(", ");
}

export function checkPagedIn(machine: Machine, { address, bank }: BankedAddress): void {
  if (bank === undefined || bank === machine.bankAt?.(address)) return;
  throw new InputError(`${bank} is not paged in at ${hexWord(address)} just now`);
}

/** No instruction in use is longer. */
const LONGEST_INSTRUCTION = 4;

/** One machine as its machine code sees it. Looking changes nothing. */
export class CodeView {
  readonly target: DebugTarget;
  private readonly machine: Machine;

  constructor(machine: Machine, target: DebugTarget) {
    this.machine = machine;
    this.target = target;
  }

  get pc(): number {
    return this.target.processor.pc();
  }

  /** By small letters. */
  get registers(): Record<string, number> {
    const { registers } = this.target.processor;
    return Object.fromEntries(Object.entries(registers).map(([name, register]) => [name, register.get()]));
  }

  /** By their capitals, the highest bit first. */
  get flags(): { readonly name: string; readonly bit: number; readonly isSet: boolean }[] {
    const { flags, registers } = this.target.processor;
    const value = registers[flags.register].get();
    return [...flags.letters]
      .map((name, index) => ({ name, bit: 0x80 >> index, isSet: (value & (0x80 >> index)) !== 0 }))
      .filter(({ name }) => name !== "-");
  }

  get beam(): Beam {
    return this.target.beam();
  }

  /** The latest first. */
  stack(mostWords: number): { readonly address: number; readonly value: number }[] {
    const { machine } = this;
    const { stackTop, stackEnd, isBigEndian } = this.target.processor;
    return Array.from({ length: Math.min(mostWords, (stackEnd - stackTop()) >> 1) }, (_, index) => {
      const address = stackTop() + 2 * index;
      const [first, second] = [machine.peek(address), machine.peek(address + 1)];
      return { address, value: isBigEndian ? (first << 8) | second : first | (second << 8) };
    });
  }

  /** Throws an InputError if there is none of that name. */
  register(name: string): Register {
    const { registers } = this.target.processor;
    if (Object.hasOwn(registers, name.toLowerCase())) return registers[name.toLowerCase()];
    const names = Object.keys(registers).join(", ").toUpperCase();
    throw new InputError(`the ${this.target.processor.name} has no register ${name}; it has ${names}`);
  }

  instructionAt(address: number): Disassembled {
    return this.target.processor.disassemble((at) => this.machine.peek(at), address);
  }

  disassemble(from: number, count: number): Instruction[] {
    let address = from;
    return Array.from({ length: count }, () => {
      const instruction = this.instructionAt(address);
      address = (address + instruction.bytes.length) & 0xffff;
      const { target } = instruction;
      return {
        ...instruction,
        label: this.nameOf(instruction.address),
        targetName: target === undefined ? undefined : this.nameOf(target),
      };
    });
  }

  /** Code cannot be read backwards, so this is a likely start for at most `count` instructions that lead here. */
  startBefore(address: number, count: number): number {
    for (let start = Math.max(0, address - 2 * count * LONGEST_INSTRUCTION); start < address; start++) {
      const starts: number[] = [];
      let at = start;
      for (; at < address; at += this.instructionAt(at).bytes.length) starts.push(at);
      if (at === address) return starts.at(-count) ?? start;
    }
    return address;
  }

  nameOf(address: number): string | undefined {
    const isPagedIn = (bank: string | undefined): boolean =>
      bank === undefined || bank === this.machine.bankAt?.(address);
    return this.target.entryPoints.find((entry) => entry.address === address && isPagedIn(entry.bank))?.name;
  }
}
