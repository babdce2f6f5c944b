import { deflateSync, Inflate } from "fflate";
import { ByteReader, ByteWriter, hasText, joinBytes } from "../../tapes/common/bytes.ts";
import { crc32 } from "../../tapes/common/crc32.ts";
import { inflate } from "../../tapes/archive/inflate.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { megabytes } from "../../tapes/common/limits.ts";

// A snapshot file is a header and a packed body, which is JSON followed by the bytes that it points into.
// docs/formats.md describes it.

const SIGNATURE = "TYPEIN\x1a\x00";
/** Room for the longest tape and the longest recording. */
const LARGEST_BODY = 256 * 2 ** 20;

export function isContainer(bytes: Uint8Array): boolean {
  return hasText(bytes, SIGNATURE);
}

/** `contents` may hold Uint8Arrays and infinite numbers, as well as what JSON can. */
export function pack(contents: unknown, version: number): Uint8Array {
  const blocks: Uint8Array[] = [];
  let offset = 0;
  const json = JSON.stringify(contents, (_key, value: unknown) => {
    if (typeof value === "number" && !Number.isFinite(value)) return { $infinite: Math.sign(value) };
    if (!(value instanceof Uint8Array)) return value;
    blocks.push(value);
    offset += value.length;
    return { $bytes: [offset - value.length, value.length] };
  });
  const text = new TextEncoder().encode(json);
  const body = joinBytes([new ByteWriter().u32(text.length).finish(), text, ...blocks]);
  const packed = deflateSync(body, { level: 3 });
  return new ByteWriter().text(SIGNATURE).u16(version).u32(body.length).u32(crc32(packed)).bytes(packed).finish();
}

export function unpackContainer(bytes: Uint8Array, newest: number): { version: number; contents: unknown } {
  const header = new ByteReader(bytes, SIGNATURE.length);
  const [version, length, checksum] = [header.u16(), header.u32(), header.u32()];
  const packed = header.bytes(header.remaining);
  if (version === 0 || crc32(packed) !== checksum) refuseDamaged("its checksum is wrong");
  if (version > newest) throw new InputError(`it is a version ${version} snapshot; open it with a newer Typein`);
  if (length > LARGEST_BODY) refuseDamaged(`it claims to hold more than ${megabytes(LARGEST_BODY)}`);

  const body = new ByteReader(inflateExactly(packed, length));
  const json = new TextDecoder().decode(body.bytes(body.u32()));
  const blocks = body.bytes(body.remaining);
  try {
    const contents: unknown = JSON.parse(json, (_key, value: { $infinite?: number; $bytes?: number[] } | null) => {
      if (value?.$infinite !== undefined) return value.$infinite * Infinity;
      return value?.$bytes === undefined ? value : new ByteReader(blocks, value.$bytes[0]).bytes(value.$bytes[1]);
    });
    return { version, contents };
  } catch {
    refuseDamaged("its contents cannot be read");
  }
}

export function refuseDamaged(why: string): never {
  throw new InputError(`the snapshot is damaged: ${why}; try another copy`);
}

/** Stops as soon as there is more than was promised. */
export function inflateExactly(
  packed: Uint8Array,
  length: number,
  Decoder: Parameters<typeof inflate>[1] = Inflate,
): Uint8Array {
  const bytes = new Uint8Array(length);
  let filled = 0;
  for (const chunk of inflate(packed, Decoder)) {
    if (filled + chunk.length > length) refuseDamaged("it holds more than it says");
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return filled === length ? bytes : refuseDamaged("it holds less than it says");
}
