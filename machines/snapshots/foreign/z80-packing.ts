import { ByteWriter } from "../../../tapes/common/bytes.ts";
import { refuseDamaged } from "../container.ts";

const ESCAPE = 0xed;
const SHORTEST_RUN = 5;

/** ED ED count byte is a run. */
export function expand(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  for (let at = 0; filled < size;) {
    if (at >= packed.length) refuseDamaged("its memory is cut short");
    const isRun = packed[at] === ESCAPE && packed[at + 1] === ESCAPE && at + 3 < packed.length;
    const [count, value] = isRun ? [packed[at + 2], packed[at + 3]] : [1, packed[at]];
    bytes.fill(value, filled, filled + count);
    filled += count;
    at += isRun ? 4 : 1;
  }
  return bytes;
}

export function compress(bytes: Uint8Array): Uint8Array {
  const writer = new ByteWriter();
  for (let at = 0; at < bytes.length;) {
    const value = bytes[at];
    let count = 1;
    while (count < 0xff && bytes[at + count] === value) count++;
    if (count >= (value === ESCAPE ? 2 : SHORTEST_RUN)) writer.u8(ESCAPE).u8(ESCAPE).u8(count).u8(value);
    else {
      // A run straight after a lone ED would be misread, so the next byte goes as it is.
      count = value === ESCAPE ? 2 : 1;
      writer.bytes(bytes.subarray(at, at + count));
    }
    at += count;
  }
  return writer.finish();
}
