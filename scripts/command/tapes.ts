import { existsSync } from "node:fs";
import { configForFiles } from "../../machines/launch/choose-config.ts";
import { isForeignExtension, OWN_EXTENSION, writeSnapshot } from "../../machines/snapshots/files.ts";
import { programInSnapshot } from "../../machines/snapshots/snapshot.ts";
import { dialectFor } from "../../tapes/basic/dialects.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { checkHoldsAll } from "../../tapes/cassette/formats/other-data.ts";
import type { OpenedTape } from "../../tapes/cassette/read-tape.ts";
import { modelOf, nameOf } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_NAMES } from "../../tapes/common/machine-id.ts";
import { withFileName } from "../../tapes/common/with-file-name.ts";
import { safeFileName } from "../../tapes/common/safe-name.ts";
import { tapeFormatsFor, writeFiles, writeTape } from "../../tapes/cassette/write-tape.ts";
import { DISC_EXTENSIONS, filesForTape, writeDisc } from "../../tapes/discs/disc-files.ts";
import { withHeader } from "../../tapes/programs/prepare.ts";
import { print, printJson, tell } from "./console.ts";
import { STANDARD_STREAM } from "./files.ts";
import { checkWritable, extensionOf, writeFile } from "./output-files.ts";
import { openSource, type Source, type SourceOptions } from "./source.ts";

interface Options extends SourceOptions {
  readonly output?: string;
  readonly name?: string;
  readonly autostart?: number;
  readonly json?: boolean;
}

/** `tape` and `convert`. */
export async function makeTape(name: string, options: Options): Promise<void> {
  const source = openSource(name, options);
  const [config] = source.configs;
  const { machine } = config;
  const headed = (): TapeFile[] => {
    const header = { tapeName: options.name, autostart: options.autostart };
    return filesOf(source).map((file, index) => (index === 0 ? withHeader(file, config, header) : file));
  };
  const output =
    options.output ?? unusedName(`${safeFileName(headed()[0]?.name.trim() || "tape")}.${tapeFormatsFor(machine)[0]}`);
  if (output === STANDARD_STREAM && options.json)
    throw new InputError("the tape and the JSON cannot both go to standard output");
  checkWritable(output);
  const format = extensionOf(output) ?? tapeFormatsFor(machine)[0];
  const bytes = withFileName(output, () => {
    const toSnapshot = format === OWN_EXTENSION || isForeignExtension(format);
    if (source.kind === "snapshot" && toSnapshot) return writeSnapshot(source.snapshot, { format });
    const toDisc = DISC_EXTENSIONS.includes(format);
    const keepsSignal = !toDisc && options.name === undefined && options.autostart === undefined;
    if (source.kind === "tape" && keepsSignal) return writeTape(source.opened.tape, machine, format);
    if (source.kind === "tape") checkFilesAreAll(source.opened, format);
    if (headed().length === 0) throw new InputError(`there is no file on ${source.name} to write`);
    return toDisc ? writeDisc(headed(), machine, format) : writeFiles(headed(), machine, format);
  });
  await writeFile(output, bytes);
  if (options.json) printJson({ file: output, machine, bytes: bytes.length });
  else tell(`wrote ${output === STANDARD_STREAM ? "a tape" : output} for the ${nameOf(config)}`);
}

/** Writing a tape's files afresh would lose whatever else is on it, and hide any damage. */
function checkFilesAreAll({ tape, files }: OpenedTape, extension: string): void {
  const damage = files.flatMap((file) => file.damage).at(0);
  if (damage !== undefined) throw new InputError(`only whole files can be written afresh, and ${damage}`);
  checkHoldsAll(tape, { extension, spans: files, better: "a tape, with its header as it is," });
}

export function listPrograms(name: string, options: Options): void {
  const source = openSource(name, options);
  const { config } = configForFiles(source.configs[0], filesOf(source));
  const { machine } = config;
  const dialect = dialectFor(config);
  if (source.kind === "disc" && !options.json) {
    const { format, title, files, boots } = source.disc;
    tell(
      `${source.name}: ${format.title}${title && ` "${title}"`}, ${files.length} ${files.length === 1 ? "file" : "files"}${boots ? "; it boots" : ""}`,
    );
  }
  const files = filesOf(source).map((file) => {
    const { name, kind, data, programLength, loadAddress, autostartLine } = file;
    const text =
      kind === "text" && !(source.kind === "disc" && machine === "bbc" && source.file === undefined)
        ? Array.from(data, (code) => (code === 13 ? "\n" : dialect.characterOf(code)))
            .join("")
            .trim()
        : undefined;
    const listing = kind === "basic" ? dialect.list(data.subarray(0, programLength)) : text;
    return { name, kind, length: data.length, loadAddress, autostartLine, listing, summary: summarise(file) };
  });
  if (files.length === 0 && source.kind !== "disc")
    throw new InputError(`${source.name}: no ${MACHINE_NAMES[machine]} file was found on it`);
  if (options.json) return printJson({ machine, model: modelOf(config), files });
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
  if (source.kind === "disc") return source.file ? [source.file] : filesForTape(source.disc);
  if (source.kind === "cartridge")
    throw new InputError(`${source.name} is a cartridge, which can be run but has no files`);
  const dialect = dialectFor(source.snapshot);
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
