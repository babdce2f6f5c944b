export const RAM_SIZE = 0x8000;

/** As much of a machine as its firmware's data can be read through. */
export interface Memory {
  peek(address: number): number;
}

export function wordAt(memory: Memory, address: number): number {
  return memory.peek(address & 0xffff) | (memory.peek((address + 1) & 0xffff) << 8);
}

export function bytesAt(memory: Memory, address: number, length: number): number[] {
  return Array.from({ length }, (_, index) => memory.peek((address + index) & 0xffff));
}

/** The bytes before the next zero, of which there are at most 255. */
export function bytesToZero(memory: Memory, address: number): number[] {
  const bytes: number[] = [];
  for (let at = address; bytes.length < 0xff && memory.peek(at & 0xffff) !== 0; at++)
    bytes.push(memory.peek(at & 0xffff));
  return bytes;
}
