import { InputError } from "./input-error.ts";

/** One character for each byte. */
export function textOf(bytes: Uint8Array): string {
  return Array.from(bytes, (code) => String.fromCharCode(code)).join("");
}

export function bytesOf(text: string): Uint8Array {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

export function hasText(bytes: Uint8Array, text: string, offset = 0): boolean {
  return textOf(bytes.subarray(offset, offset + text.length)) === text;
}

export function xorOf(bytes: Uint8Array): number {
  return bytes.reduce((sum, byte) => sum ^ byte, 0);
}

export function joinBytes(parts: readonly ArrayLike<number>[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

export function splitBytes(bytes: Uint8Array, size: number): Uint8Array[] {
  const count = Math.ceil(bytes.length / size);
  return Array.from({ length: count }, (_, index) => bytes.subarray(index * size, (index + 1) * size));
}

/** Reads little-endian fields in turn. Reading past the end throws `CutShort`. */
export class ByteReader {
  offset: number;
  private readonly source: Uint8Array;

  constructor(source: Uint8Array, offset = 0) {
    this.source = source;
    this.offset = offset;
  }

  get remaining(): number {
    return Math.max(0, this.source.length - this.offset);
  }

  u8(): number {
    if (this.offset >= this.source.length) throw new CutShort();
    return this.source[this.offset++];
  }

  u16(): number {
    return this.u8() | (this.u8() << 8);
  }

  i16(): number {
    return (this.u16() << 16) >> 16;
  }

  u24(): number {
    return this.u16() | (this.u8() << 16);
  }

  u32(): number {
    return this.u16() + this.u16() * 0x10000;
  }

  f32(): number {
    const { buffer, byteOffset } = this.bytes(4);
    return new DataView(buffer).getFloat32(byteOffset, true);
  }

  bytes(length: number): Uint8Array {
    if (length > this.remaining) throw new CutShort();
    return this.upTo(length);
  }

  /** As much of `length` as there is. */
  upTo(length: number): Uint8Array {
    const bytes = this.source.subarray(this.offset, this.offset + length);
    this.offset += bytes.length;
    return bytes;
  }

  skip(length: number): this {
    this.bytes(length);
    return this;
  }
}

export class CutShort extends InputError {
  constructor() {
    super("the file is cut short; try another copy");
  }
}

/** Writes little-endian fields in turn. */
export class ByteWriter {
  length = 0;
  private buffer = new Uint8Array(256);

  u8(value: number): this {
    this.reserve(1);
    this.buffer[this.length++] = value;
    return this;
  }

  u16(value: number): this {
    return this.u8(value).u8(value >> 8);
  }

  u16BigEndian(value: number): this {
    return this.u8(value >> 8).u8(value);
  }

  u24(value: number): this {
    return this.u16(value).u8(value >> 16);
  }

  u32(value: number): this {
    return this.u16(value).u16(value >>> 16);
  }

  f32(value: number): this {
    const view = new DataView(new ArrayBuffer(4));
    view.setFloat32(0, value, true);
    return this.bytes(new Uint8Array(view.buffer));
  }

  bytes(bytes: Uint8Array): this {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  text(text: string): this {
    return this.bytes(bytesOf(text));
  }

  fill(value: number, count: number): this {
    return this.bytes(new Uint8Array(count).fill(value));
  }

  finish(): Uint8Array {
    return this.buffer.slice(0, this.length);
  }

  private reserve(extra: number): void {
    if (this.length + extra <= this.buffer.length) return;
    const larger = new Uint8Array(2 * (this.length + extra));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}
