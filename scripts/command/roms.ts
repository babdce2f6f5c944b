import { EVERY_MODEL } from "../../machines/spec.ts";
import { chooseRoms, imagesForSocket, missingRoms } from "../../roms-loader/choose.ts";
import { linesToSaveRoms, romsOnTape } from "../../roms-loader/from-real-machine.ts";
import { findRoms } from "../../roms-loader/find-roms.ts";
import { assignRom, mayBeRom } from "../../roms-loader/recognise.ts";
import type { RomImage } from "../../roms-loader/rom-set.ts";
import {
  AMSTRAD_ACKNOWLEDGEMENT,
  BBC_WITH_DRIVES,
  describeSocket,
  socketsFor,
  WHY_NOT_SUPPLIED,
} from "../../roms-loader/sockets.ts";
import { isTape, readTape } from "../../tapes/cassette/read-tape.ts";
import { type MachineConfig, modelOf, nameOf } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { print, printJson, printTable, tell } from "./console.ts";
import { readFile } from "./files.ts";
import { familyChosen, type MachineChoices, withChoices } from "./machine-options.ts";
import { heldRoms, keepRom, romFolder, type RomOptions } from "./rom-store.ts";

interface Options extends RomOptions, MachineChoices {
  readonly role?: string;
  readonly json?: boolean;
}

interface Readiness {
  readonly ready: boolean;
  readonly roms: string[];
  readonly missing: string[];
  readonly warnings: string[];
}

function readinessOf(config: MachineConfig, held: readonly RomImage[]): Readiness {
  const missing = missingRoms(held, config).map(describeSocket);
  const chosen = missing.length === 0 ? chooseRoms(held, config) : undefined;
  const images =
    chosen?.images ?? socketsFor(config).flatMap((socket) => imagesForSocket(held, config.machine, socket).slice(0, 1));
  return {
    ready: chosen !== undefined,
    roms: images.map(({ title }) => title),
    missing,
    warnings: chosen?.warnings ?? [],
  };
}

/** The family's other models and add-ons, each with the flags that choose it. */
function variantsOf(machine: MachineId): [flags: string, config: MachineConfig][] {
  if (machine === "bbc") return [["--disc", BBC_WITH_DRIVES]];
  const others = EVERY_MODEL.filter((config) => config.machine === machine).slice(1);
  return others.map((config) => [`--model ${modelOf(config)}`, config]);
}

export function showRoms(options: Options): void {
  const held = heldRoms(options);
  const family = familyChosen(options);
  const machines = (family ? [family] : MACHINE_IDS).map((machine) => ({
    machine,
    ...readinessOf(withChoices(machine, family ? options : {}), held),
    variants: variantsOf(machine).map(([flags, config]) => ({ flags, ...readinessOf(config, held) })),
  }));
  if (options.json) return printJson(machines);
  const row = (name: string, { ready, roms, missing }: Readiness): string[] =>
    ready ? [name, "ready", roms.join("; ")] : [name, "missing", missing.join("; ")];
  printTable(machines.map((one) => row(one.machine, one)));
  const variants = machines.flatMap(({ machine, variants }) =>
    variants.map((one) => row(`${machine} ${one.flags}`, one)),
  );
  if (variants.length > 0) {
    print("\nOnly needed for other models, and for discs:");
    printTable(variants);
  }
  tell(...machines.flatMap(({ warnings }) => warnings));
  print(`\nROMs are kept in ${romFolder(options)}.`);
  if (machines.some(({ ready }) => !ready)) {
    print(`${WHY_NOT_SUPPLIED} Add them with: typein roms add FILE...`);
    print("To take them from a real machine: typein roms save --machine M");
  }
  print(AMSTRAD_ACKNOWLEDGEMENT);
}

/** Prints what an owner types to SAVE a real machine's ROMs to cassette. */
export function showHowToSaveRoms(options: Options): void {
  const family = familyChosen(options);
  if (family === undefined) throw new InputError("say which machine you own, with --machine or --model");
  const config = withChoices(family, options);
  const lines = linesToSaveRoms(config);
  if (lines.length === 0) return tell(`Typein comes with the ROMs of the ${nameOf(config)}`);
  tell(`switch the ${nameOf(config)} on, record its cassette output as a WAV file, and type:`);
  print(lines.join("\n"));
  tell("then: typein roms add FILE.wav");
}

function romsOnRecording(file: NamedBytes): RomImage[] {
  const { files, warnings } = readTape(file);
  tell(...warnings);
  return romsOnTape(files);
}

function whyNotAdded({ name, bytes }: NamedBytes): string {
  if (isTape(bytes)) return `${name} is a tape that holds no whole ROM that we know`;
  return `${name} is not a ROM that we know${mayBeRom(bytes) ? "; to use it anyway, add it with --machine" : ""}`;
}

/** With `--machine`, an image that we do not know goes into one of that machine's sockets. */
export async function addRoms(paths: readonly string[], options: Options): Promise<void> {
  const { images, others } = findRoms(paths.map((path) => readFile(path)));
  const family = familyChosen(options);
  const imagesOf = (file: NamedBytes): RomImage[] => {
    if (!mayBeRom(file.bytes) && isTape(file.bytes)) return romsOnRecording(file);
    return family && paths.includes(file.name) ? [assignRom(file, withChoices(family, options), options.role)] : [];
  };
  const further = others.map(imagesOf);
  const added = [...images, ...further.flat()];
  const refusals = others.filter((_, index) => further[index].length === 0).map(whyNotAdded);
  if (added.length === 0) throw new InputError(refusals.join("\n") || `there are no files in ${paths.join(", ")}`);
  for (const image of added) await keepRom(image, options);
  tell(...added.map(({ title, machine }) => `added ${title} for the ${MACHINE_NAMES[machine]}`), ...refusals);
  showRoms({ roms: options.roms, json: options.json });
}
