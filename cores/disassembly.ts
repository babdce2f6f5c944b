export type Peek = (address: number) => number;

/** What stepping needs to know. A "call" pushes its return address, and a "repeat" runs until it is done. */
export type Flow = "call" | "return" | "repeat";

export interface Disassembled {
  readonly address: number;
  readonly bytes: readonly number[];
  /** In the maker's notation, with numbers in hexadecimal. */
  readonly text: string;
  /** The address that its operand names, if it names one. */
  readonly target?: number;
  readonly flow?: Flow;
  readonly isUndocumented: boolean;
}

export type Disassembler = (peek: Peek, address: number) => Disassembled;

export function hexByte(value: number): string {
  return `$${value.toString(16).toUpperCase().padStart(2, "0")}`;
}

export function hexWord(value: number): string {
  return `$${value.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Takes the bytes of one instruction in turn. */
export class CodeReader {
  isUndocumented = false;
  private readonly peek: Peek;
  private readonly address: number;
  private readonly bytes: number[] = [];
  private target: number | undefined = undefined;

  constructor(peek: Peek, address: number) {
    this.peek = peek;
    this.address = address;
  }

  /** The address after the bytes that have been taken. */
  get next(): number {
    return (this.address + this.bytes.length) & 0xffff;
  }

  get upcoming(): number {
    return this.peek(this.next);
  }

  byte(): number {
    const byte = this.upcoming;
    this.bytes.push(byte);
    return byte;
  }

  signedByte(): number {
    return (this.byte() << 24) >> 24;
  }

  littleEndianWord(): number {
    return this.byte() | (this.byte() << 8);
  }

  bigEndianWord(): number {
    return (this.byte() << 8) | this.byte();
  }

  /** Writes an address, and notes it as the instruction's target. */
  pointTo(address: number, write = hexWord): string {
    this.target = address & 0xffff;
    return write(this.target);
  }

  /** The same for an offset from the end of the instruction. */
  relative(offset: number): string {
    return this.pointTo(this.next + offset);
  }

  finish(text: string, flow?: Flow): Disassembled {
    const { address, bytes, target, isUndocumented } = this;
    return { address, bytes, text: text.trimEnd(), target, flow, isUndocumented };
  }
}
