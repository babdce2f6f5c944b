import { fstatSync, readFileSync, type Stats, statSync } from "node:fs";
import { InputError } from "../../tapes/common/input-error.ts";
import { LIMITS, megabytes } from "../../tapes/common/limits.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";

/** In place of a path: standard input, or standard output. */
export const STANDARD_STREAM = "-";
const STANDARD_INPUT = 0;
const REASONS: Readonly<Record<string, string | undefined>> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  ENOTDIR: "part of its path is not a folder",
  EEXIST: "a file is in the way",
  EACCES: "permission is denied",
  ENOSPC: "the disc is full",
};

const filesRead: Stats[] = [];

/** Turns the system's refusal into a message, and leaves any other error as it is. */
export function explainRefusal(verb: string, path: string, error: unknown): unknown {
  const { code, message } = error as NodeJS.ErrnoException;
  return code === undefined ? error : new InputError(`cannot ${verb} ${path}: ${REASONS[code] ?? message}`);
}

export function withPath<Result>(verb: string, path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw explainRefusal(verb, path, error);
  }
}

/** A file that the user has named is an input, and is safe from being written over. */
export function readFile(path: string, { wasNamed = true } = {}): NamedBytes {
  const isInput = path === STANDARD_STREAM;
  return withPath("read", path, () => {
    const stats = isInput ? fstatSync(STANDARD_INPUT) : statSync(path);
    if (stats.size > LIMITS.recordingBytes) {
      throw new InputError(`${path} is larger than ${megabytes(LIMITS.recordingBytes)}; shorten it`);
    }
    if (wasNamed) filesRead.push(stats);
    const { buffer, byteOffset, length } = readFileSync(isInput ? STANDARD_INPUT : path);
    return { name: isInput ? "standard input" : path, bytes: new Uint8Array(buffer, byteOffset, length) };
  });
}

/** Under any name, or through any link. */
export function wasRead(file: Stats): boolean {
  return filesRead.some((read) => read.dev === file.dev && read.ino === file.ino);
}
