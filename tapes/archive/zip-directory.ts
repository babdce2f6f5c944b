import { ByteReader, hasText, textOf } from "../common/bytes.ts";
import { InputError } from "../common/input-error.ts";
import { LIMITS } from "../common/limits.ts";

export interface ZipEntry {
  readonly path: string;
  readonly isEncrypted: boolean;
  readonly method: number;
  readonly crc: number;
  readonly size: number;
  readonly packed: Uint8Array;
}

const ENTRY = "PK\x01\x02";
const LOCAL_HEADER = "PK\x03\x04";
const END = "PK\x05\x06";
const END_LENGTH = 22;
const LONGEST_COMMENT = 0xffff;
const LOCAL_NAME_LENGTH = 26;
const ENCRYPTED = 0x0001;
/** Stands for a number that is too large for its field, and is in the ZIP64 extra field. */
const ESCAPE = 0xffffffff;
const ZIP64_EXTRA = 1;

export function isZip(bytes: Uint8Array): boolean {
  return hasText(bytes, LOCAL_HEADER) || hasText(bytes, END);
}

/** Lists a zip without unpacking it. fflate's own readers can neither be stopped part way nor check a checksum. */
export function readZipDirectory(bytes: Uint8Array): ZipEntry[] {
  const directory = new ByteReader(bytes, findDirectory(bytes));
  const entries: ZipEntry[] = [];
  while (hasText(bytes, ENTRY, directory.offset)) {
    if (entries.length === LIMITS.archiveEntries) refuseTooManyEntries();
    const [flags, method] = [directory.skip(8).u16(), directory.u16()];
    const [crc, shortPackedSize, shortSize] = [directory.skip(4).u32(), directory.u32(), directory.u32()];
    const [nameLength, extraLength, commentLength] = [directory.u16(), directory.u16(), directory.u16()];
    const shortOffset = directory.skip(8).u32();
    const path = decodeName(directory.bytes(nameLength));
    const [size, packedSize, offset] = widen([shortSize, shortPackedSize, shortOffset], directory.bytes(extraLength));
    directory.skip(commentLength);

    const local = new ByteReader(bytes, offset + LOCAL_NAME_LENGTH);
    const packed = local.skip(local.u16() + local.u16()).bytes(packedSize);
    entries.push({ path, isEncrypted: (flags & ENCRYPTED) !== 0, method, crc, size, packed });
  }
  return entries;
}

export function refuseTooManyEntries(): never {
  throw new InputError(`the archive has more than ${LIMITS.archiveEntries} files; unpack the one that you want`);
}

function findDirectory(bytes: Uint8Array): number {
  const last = bytes.length - END_LENGTH;
  for (let end = last; end >= Math.max(0, last - LONGEST_COMMENT); end--) {
    if (bytes[end] !== END.charCodeAt(0) || !hasText(bytes, END, end)) continue;
    const offset = new ByteReader(bytes, end + 16).u32();
    if (offset !== ESCAPE) return offset;
    // The ZIP64 locator comes just before, and points to a record with the same fields at twice the width.
    const record = new ByteReader(bytes, Math.max(0, end - 12)).u32();
    return new ByteReader(bytes, record + 48).u32();
  }
  throw new InputError("the zip file has lost its directory, so it is probably cut short; try another copy");
}

function widen(values: readonly number[], extra: Uint8Array): readonly number[] {
  if (!values.includes(ESCAPE)) return values;
  const fields = new ByteReader(extra);
  while (fields.u16() !== ZIP64_EXTRA) fields.skip(fields.u16());
  fields.skip(2);
  return values.map((value) => (value === ESCAPE ? fields.u32() + fields.u32() * 2 ** 32 : value));
}

function decodeName(bytes: Uint8Array): string {
  const name = new TextDecoder().decode(bytes);
  return name.includes("\ufffd") ? textOf(bytes) : name;
}
