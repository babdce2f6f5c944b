import { accessSync, constants, mkdirSync, realpathSync, rmSync, type Stats, statSync } from "node:fs";
import { rename, writeFile as writeBytes } from "node:fs/promises";
import { dirname, extname } from "node:path";
import { InputError } from "../../tapes/common/input-error.ts";
import { explainRefusal, STANDARD_STREAM, wasRead, withPath } from "./files.ts";

export interface WriteOptions {
  /** Otherwise no file that the command has read is written over. */
  readonly mayReplaceInput?: boolean;
}

const ANYONE_MAY_WRITE = 0o222;
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Without its dot, in lower case; undefined if there is none. */
export function extensionOf(path: string): string | undefined {
  return extname(path).slice(1).toLowerCase() || undefined;
}

/** Fails now, rather than after a long run. Returns what is there already. */
export function checkWritable(path: string, { mayReplaceInput = false }: WriteOptions = {}): Stats | undefined {
  if (path === STANDARD_STREAM) return undefined;
  return withPath("write", path, () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    const refuse = (reason: string): never => {
      throw new InputError(`cannot write ${path}: ${reason}`);
    };
    if (existing?.isDirectory()) refuse("it is a folder");
    if (existing?.isFile() && !mayReplaceInput && wasRead(existing)) refuse("it is the input; name another file");
    // The system lets its administrator write to any file.
    if (existing && (existing.mode & ANYONE_MAY_WRITE) === 0) refuse("it is read-only");
    accessSync(existing ? path : dirname(path), constants.W_OK);
    return existing;
  });
}

export function makeFolder(path: string): void {
  if (path === STANDARD_STREAM) throw new InputError("several files cannot go to standard output; name a folder");
  withPath("make the folder", path, () => mkdirSync(path, { recursive: true }));
}

/** "-" is standard output. An existing file is replaced whole or not at all. */
export async function writeFile(path: string, contents: Uint8Array | string, options?: WriteOptions): Promise<void> {
  if (path === STANDARD_STREAM) return void process.stdout.write(contents);
  const existing = checkWritable(path, options);
  try {
    if (existing && !existing.isFile()) await writeBytes(path, contents);
    else await replaceFile(existing ? realpathSync(path) : path, contents, existing?.mode);
  } catch (error) {
    throw explainRefusal("write", path, error);
  }
}

async function replaceFile(path: string, contents: Uint8Array | string, mode?: number): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  const interruption = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => interruption.abort(signal);
  for (const signal of ENDING_SIGNALS) process.on(signal, interrupt);
  try {
    await writeBytes(draft, contents, { mode, signal: interruption.signal });
    interruption.signal.throwIfAborted();
    await rename(draft, path);
  } finally {
    rmSync(draft, { force: true });
    for (const signal of ENDING_SIGNALS) process.off(signal, interrupt);
    if (interruption.signal.aborted) process.kill(process.pid, interruption.signal.reason);
  }
}
