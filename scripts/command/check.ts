import { checkFile } from "../../tapes/doctor/doctor.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { findListing } from "./collections.ts";
import { EXIT, print, printJson, tell } from "./console.ts";
import { withChoices } from "./machine-options.ts";
import { pickFile } from "./pick-file.ts";
import { isPath, machinesForListing, type SourceOptions } from "./source.ts";

interface Options extends SourceOptions {
  readonly fix?: boolean;
  readonly json?: boolean;
}

/** With `--fix` the listing goes to standard output, and what is still wrong with it to standard error. */
export function checkListing(source: string, options: Options): void {
  const { file, machine } = listingFile(source, options);
  const config = withChoices(machine, options);
  const first = checkFile(file, config, options);
  const { findings } = options.fix ? checkFile(asFile(file.name, first.fixed), config) : first;
  const lines = findings.map(
    ({ line, column, severity, message }) => `${file.name}:${line}:${column}: ${severity}: ${message}`,
  );
  tell(...first.notes.map((note) => `${file.name}: ${note}`));
  if (options.json) printJson({ file: file.name, machine, findings, fixed: options.fix ? first.fixed : undefined });
  else if (options.fix) {
    const repairs = first.findings.filter(({ fix }) => fix?.safe);
    tell(...repairs.map(({ line, column, fix }) => `${file.name}:${line}:${column}: fixed: ${fix?.title}`), ...lines);
    process.stdout.write(first.fixed);
  } else lines.forEach((line) => print(line));
  if (findings.some(({ severity }) => severity === "error")) process.exitCode = EXIT.basicError;
}

function listingFile(source: string, options: Options): { file: NamedBytes; machine: MachineId } {
  if (!isPath(source)) {
    const { id, listing, machine } = findListing(source, options);
    return { file: asFile(id, listing), machine };
  }
  const file = pickFile(source, options.pick);
  if (file.kind !== "text")
    throw new InputError(`${file.name} is a ${file.kind}; \`typein list\` turns it into a listing`);
  return { file, machine: machinesForListing(file, options)[0] };
}

function asFile(name: string, text: string): NamedBytes {
  return { name, bytes: new TextEncoder().encode(text) };
}
