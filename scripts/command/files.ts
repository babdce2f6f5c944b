import {
  accessSync,
  constants,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, extname } from "node:path";
import { InputError } from "../../tapes/common/input-error.ts";
import { LIMITS, megabytes } from "../../tapes/common/limits.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";

const STANDARD_INPUT = 0;
const REASONS: Readonly<Record<string, string | undefined>> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  ENOTDIR: "part of its path is not a folder",
  EEXIST: "a file is in the way",
  EACCES: "permission is denied",
  ENOSPC: "the disc is full",
};

/** Does something to a path, and turns the system's refusal into a message. */
export function attempt<Result>(verb: string, path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    throw new InputError(`cannot ${verb} ${path}: ${REASONS[code] ?? message}`);
  }
}

/** "-" is standard input. */
export function readFile(path: string): NamedBytes {
  return attempt("read", path, () => {
    if (path !== "-" && statSync(path).size > LIMITS.recordingBytes) {
      throw new InputError(`${path} is larger than ${megabytes(LIMITS.recordingBytes)}; shorten it`);
    }
    const { buffer, byteOffset, length } = readFileSync(path === "-" ? STANDARD_INPUT : path);
    return { name: path === "-" ? "standard input" : path, bytes: new Uint8Array(buffer, byteOffset, length) };
  });
}

/** Without its dot, in lower case; undefined if there is none. */
export function extensionOf(path: string): string | undefined {
  return extname(path).slice(1).toLowerCase() || undefined;
}

/** Fails now, rather than after a long run. */
export function checkWritable(path: string): void {
  attempt("write", path, () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new InputError(`cannot write ${path}: it is a folder`);
    accessSync(existing ? path : dirname(path), constants.W_OK);
  });
}

export function makeFolder(path: string): void {
  attempt("make the folder", path, () => mkdirSync(path, { recursive: true }));
}

/** An existing file is replaced whole or not at all. */
export function writeFile(path: string, contents: Uint8Array | string): void {
  attempt("write", path, () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing && !existing.isFile()) return writeFileSync(path, contents);
    const target = existing ? realpathSync(path) : path;
    const draft = `${target}.${process.pid}.part`;
    try {
      writeFileSync(draft, contents, { mode: existing?.mode });
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}
