import { existsSync } from "node:fs";
import { isForeignExtension, OWN_EXTENSION, writeSnapshot } from "../../machines/snapshots/files.ts";
import { programInSnapshot } from "../../machines/snapshots/snapshot.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { ENCODINGS } from "../../tapes/cassette/encodings/encodings.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_NAMES } from "../../tapes/common/machine-id.ts";
import { withFileName } from "../../tapes/common/with-file-name.ts";
import { safeFileName } from "../../tapes/common/safe-name.ts";
import { tapeFormatsFor, writeTape } from "../../tapes/cassette/write-tape.ts";
import { print, printJson, tell } from "./console.ts";
import { STANDARD_STREAM } from "./files.ts";
import { checkWritable, extensionOf, writeFile } from "./output-files.ts";
import { openSource, type Source, type SourceOptions } from "./source.ts";

interface Options extends SourceOptions {
  readonly output?: string;
  readonly json?: boolean;
}

/** `tape` and `convert`. */
export async function makeTape(name: string, options: Options): Promise<void> {
  const source = openSource(name, options);
  const [machine] = source.machines;
  const output =
    options.output ??
    unusedName(`${safeFileName(filesOf(source)[0]?.name.trim() || "tape")}.${tapeFormatsFor(machine)[0]}`);
  if (output === STANDARD_STREAM && options.json)
    throw new InputError("the tape and the JSON cannot both go to standard output");
  checkWritable(output);
  const format = extensionOf(output);
  const bytes = withFileName(output, () => {
    const toSnapshot = format !== undefined && (format === OWN_EXTENSION || isForeignExtension(format));
    if (source.kind === "snapshot" && toSnapshot) return writeSnapshot(source.snapshot, { format });
    const tape = source.kind === "tape" ? source.opened.tape : ENCODINGS[machine].encode(filesOf(source));
    return writeTape(tape, machine, format);
  });
  await writeFile(output, bytes);
  if (options.json) printJson({ file: output, machine, bytes: bytes.length });
  else tell(`wrote ${output === STANDARD_STREAM ? "a tape" : output} for the ${MACHINE_NAMES[machine]}`);
}

export function listPrograms(name: string, options: Options): void {
  const source = openSource(name, options);
  const [machine] = source.machines;
  const dialect = DIALECTS[machine];
  const files = filesOf(source).map((file) => {
    const { name, kind, data, programLength, loadAddress, autostartLine } = file;
    const text =
      kind === "text"
        ? Array.from(data, (code) => (code === 13 ? "\n" : dialect.characterOf(code)))
            .join("")
            .trim()
        : undefined;
    const listing = kind === "basic" ? dialect.list(data.subarray(0, programLength)) : text;
    return { name, kind, length: data.length, loadAddress, autostartLine, listing, summary: summarise(file) };
  });
  if (files.length === 0) throw new InputError(`${source.name}: no ${MACHINE_NAMES[machine]} file was found on it`);
  if (options.json) return printJson({ machine, files });
  const programs = files.filter(({ listing }) => listing !== undefined);
  for (const { listing, summary } of files) {
    tell(summary);
    if (listing) print(listing.replace(/\n$/, programs.at(-1)?.listing === listing ? "" : "\n"));
  }
  if (programs.length === 0) tell(`${source.name} holds no BASIC program`);
}

function filesOf(source: Source): readonly TapeFile[] {
  if (source.kind === "tape") return source.opened.files;
  if (source.kind === "listing") return [source.program.file];
  const dialect = DIALECTS[source.snapshot.machine];
  const data = programInSnapshot(source.snapshot);
  if (dialect.list(data).trim() === "") throw new InputError(`${source.name} has no BASIC program in its memory`);
  return [{ name: "PROGRAM", kind: "basic", data, loadAddress: dialect.originOf(data) }];
}

function summarise({ name, kind, data, programLength = data.length, loadAddress, autostartLine }: TapeFile): string {
  const what = {
    basic: "BASIC",
    text: "text",
    code: "machine code",
    data: "data",
    headerless: "a block with no header",
  };
  const details = [
    `${what[kind]}, ${data.length} bytes`,
    kind === "code" && loadAddress !== undefined && `loads at ${loadAddress}`,
    programLength < data.length && `the last ${data.length - programLength} are not listed, being variables or code`,
    autostartLine !== undefined && `starts itself at line ${autostartLine}`,
  ];
  return `"${name}": ${details.filter(Boolean).join("; ")}`;
}

/** Only a file that the user has named is ever replaced. */
function unusedName(path: string): string {
  if (existsSync(path)) throw new InputError(`${path} is there already; name the output with -o FILE`);
  return path;
}
