import { Gunzip, Inflate } from "fflate";
import { ByteReader, ByteWriter, hasText, joinBytes, textOf } from "../common/bytes.ts";
import { crc32 } from "../common/crc32.ts";
import { isWav } from "../common/wav-signature.ts";
import { BadPacking, inflate, inflateWhatItCan } from "./inflate.ts";
import { InputError } from "../common/input-error.ts";
import { LIMITS, megabytes } from "../common/limits.ts";
import { withFileName } from "../common/with-file-name.ts";
import { printable } from "../common/safe-name.ts";
import type { NamedBytes } from "../common/tape.ts";
import { isZip, readZipDirectory, refuseTooManyEntries, type ZipEntry } from "./zip-directory.ts";

const GZIP_SIGNATURE = "\x1f\x8b\x08";
const GZIP_TRAILER_LENGTH = 8;
const LONGEST_PADDING = 16_384;
const STORED = 0;
const DEFLATED = 8;
/** Folders, and what macOS and Windows leave in them. */
const LITTER = /[/\\]$|(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$)/;

export function isArchive(bytes: Uint8Array): boolean {
  return hasText(bytes, GZIP_SIGNATURE) || isZip(bytes);
}

/**
 * The files in a gzip or zip file, however they are nested; or the file itself, if it is neither.
 * A name is the last part of its path, or the whole path where two would be the same. It is fit to print, but goes
 * through `safeFileName` before anything is written under it.
 */
export function unpack(file: NamedBytes): NamedBytes[] {
  if (!isArchive(file.bytes)) return [file];
  const files = new Unpacker().unpack(file, 0);
  if (files.length === 1 && files[0].name === withoutGz(file.name)) return files;
  const baseName = (path: string): string => path.replace(/^.*[/\\]/s, "");
  const uses = new Map<string, number>();
  for (const { name } of files) uses.set(baseName(name), (uses.get(baseName(name)) ?? 0) + 1);
  return files.map(({ name, bytes }) => ({ name: uses.get(baseName(name)) === 1 ? baseName(name) : name, bytes }));
}

/** One level of a zip, under its paths as they are stored. Archives inside it stay packed. */
export function unzip({ name, bytes }: NamedBytes, mostBytes: number): NamedBytes[] {
  return withFileName(name, () => {
    const entries = readZipDirectory(bytes).filter(({ path }) => !LITTER.test(path));
    if (sizeOf(entries) > mostBytes) refuseSize(mostBytes);
    return entries.map((entry) => ({ name: entry.path, bytes: withFileName(entry.path, () => contentsOf(entry)) }));
  });
}

function contentsOf(entry: ZipEntry): Uint8Array {
  const bytes = new Uint8Array(entry.size);
  let length = 0;
  for (const chunk of chunksOf(entry)) {
    if (length + chunk.length > bytes.length) throw new BadPacking();
    bytes.set(chunk, length);
    length += chunk.length;
  }
  if (length !== entry.size || crc32(bytes) !== entry.crc) throw new BadPacking();
  return bytes;
}

function sizeOf(entries: readonly ZipEntry[]): number {
  return entries.reduce((total, { size }) => total + size, 0);
}

/** Keeps one budget for all the levels of an archive. */
class Unpacker {
  private bytesLeft: number = LIMITS.fileBytes;
  private entriesLeft: number = LIMITS.archiveEntries;

  unpack(file: NamedBytes, depth: number): NamedBytes[] {
    if (!isArchive(file.bytes)) return [file];
    return withFileName(file.name, () => {
      if (depth === LIMITS.archiveDepth) {
        throw new InputError(`archives are nested more than ${LIMITS.archiveDepth} deep; unpack the one that you want`);
      }
      const inside = isZip(file.bytes) ? this.unzip(file, depth) : [this.gunzip(file, depth)];
      return inside.flatMap((inner) => this.unpack(inner, depth + 1));
    });
  }

  private gunzip({ name, bytes: packed }: NamedBytes, depth: number): NamedBytes {
    const trailer = new ByteReader(packed, Math.max(0, packed.length - GZIP_TRAILER_LENGTH));
    const [crc, size] = [trailer.u32(), trailer.u32()];
    const bytes = this.collect(inflateWhatItCan(packed, Gunzip), size, depth);
    // The trailer speaks for the last member only.
    const isSound = size > 0 && size <= bytes.length && crc32(bytes.subarray(-size)) === crc;
    if (!isSound && !hasTrailerBeforePadding(packed, bytes)) throw new BadPacking();
    return { name: withoutGz(name), bytes };
  }

  private unzip({ name: zipName, bytes }: NamedBytes, depth: number): NamedBytes[] {
    const entries = readZipDirectory(bytes).filter(({ path }) => !LITTER.test(path));
    this.entriesLeft -= entries.length;
    if (this.entriesLeft < 0) refuseTooManyEntries();
    if (sizeOf(entries) > LIMITS.recordingBytes) refuseSize(LIMITS.recordingBytes);
    if (sizeOf(entries) > this.bytesLeft) {
      const others = entries.filter((entry) => !mayBeLarge(firstBytes(chunksOf(entry)), depth));
      if (sizeOf(others) > this.bytesLeft) refuseSize(LIMITS.fileBytes);
    }
    return entries.map((entry) => {
      const name = printable(entry.path);
      return withFileName(name, () => {
        const unpacked = contentsOf(entry);
        const isRecording = entry.size > this.bytesLeft && mayBeLarge(unpacked, depth);
        if (!isRecording && (this.bytesLeft -= entry.size) < 0) refuseSize(LIMITS.fileBytes);
        return { name: depth === 0 ? name : `${zipName}/${name}`, bytes: unpacked };
      });
    });
  }

  /** The first bytes settle how much more may come. */
  private collect(chunks: Iterable<Uint8Array>, statedSize: number, depth: number): Uint8Array {
    const parts: Uint8Array[] = [];
    let recording: Uint8Array | undefined;
    let length = 0;
    for (const chunk of chunks) {
      if (length === 0 && statedSize > this.bytesLeft && mayBeLarge(chunk, depth)) {
        if (statedSize > LIMITS.recordingBytes) refuseSize(LIMITS.recordingBytes);
        recording = new Uint8Array(statedSize);
      }
      if (recording === undefined) {
        this.bytesLeft -= chunk.length;
        if (this.bytesLeft < 0) refuseSize(LIMITS.fileBytes);
        parts.push(chunk);
      } else {
        if (length + chunk.length > recording.length) throw new BadPacking();
        recording.set(chunk, length);
      }
      length += chunk.length;
    }
    return recording?.subarray(0, length) ?? joinBytes(parts);
  }
}

function chunksOf({ isEncrypted, method, packed }: ZipEntry): Iterable<Uint8Array> {
  if (isEncrypted) throw new InputError("it is locked with a password; unpack it first");
  if (method === STORED) return [packed];
  if (method === DEFLATED) return inflate(packed, Inflate);
  throw new InputError(`it is packed by method ${method}, and only deflate can be read; unpack it first`);
}

function firstBytes(chunks: Iterable<Uint8Array>): Uint8Array {
  for (const chunk of chunks) if (chunk.length > 0) return chunk;
  return new Uint8Array();
}

/** Only a recording may, and only in the outermost archive, where the sizes can be added up beforehand. */
function mayBeLarge(start: Uint8Array, depth: number): boolean {
  return depth === 0 && isWav(start);
}

/** Old transfer programs filled a file's last block with some byte. */
function hasTrailerBeforePadding(packed: Uint8Array, bytes: Uint8Array): boolean {
  const trailer = new ByteWriter().u32(crc32(bytes)).u32(bytes.length).finish();
  return textOf(packed.subarray(-LONGEST_PADDING)).includes(textOf(trailer));
}

function withoutGz(name: string): string {
  return name.replace(/\.gz$/i, "");
}

function refuseSize(limit: number): never {
  throw new InputError(`it unpacks to more than ${megabytes(limit)}; unpack the file that you want, or shorten it`);
}
