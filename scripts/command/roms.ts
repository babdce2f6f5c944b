import { chooseRoms, imagesFor, missingRoms } from "../../roms-loader/choose.ts";
import { assignRom, findRoms, mayBeRom } from "../../roms-loader/recognise.ts";
import { AMSTRAD_ACKNOWLEDGEMENT, describeSocket, SOCKETS, WHY_NOT_SUPPLIED } from "../../roms-loader/sockets.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { print, printJson, printTable, tell } from "./console.ts";
import { readFile } from "./files.ts";
import { heldRoms, keepRom, romFolder, type RomOptions } from "./rom-store.ts";

interface Options extends RomOptions {
  readonly machine?: MachineId;
  readonly role?: string;
  readonly json?: boolean;
}

export function showRoms(options: Options): void {
  const held = heldRoms(options);
  const machines = (options.machine ? [options.machine] : MACHINE_IDS).map((machine) => {
    const missing = missingRoms(held, machine).map(describeSocket);
    const chosen = missing.length === 0 ? chooseRoms(held, machine) : undefined;
    const images = chosen?.images ?? SOCKETS[machine].flatMap(({ role }) => imagesFor(held, machine, role).slice(0, 1));
    return {
      machine,
      ready: chosen !== undefined,
      roms: images.map(({ title }) => title),
      missing,
      warnings: chosen?.warnings ?? [],
    };
  });
  if (options.json) return printJson(machines);
  printTable(
    machines.map(({ machine, ready, roms, missing }) =>
      ready ? [machine, "ready", roms.join("; ")] : [machine, "missing", missing.join("; ")],
    ),
  );
  tell(...machines.flatMap(({ warnings }) => warnings));
  print(`\nROMs are kept in ${romFolder(options)}.`);
  if (machines.some(({ ready }) => !ready)) print(`${WHY_NOT_SUPPLIED} Add them with: typein roms add FILE...`);
  print(AMSTRAD_ACKNOWLEDGEMENT);
}

/** With `--machine`, an image that we do not know goes into one of that machine's sockets. */
export async function addRoms(paths: readonly string[], options: Options): Promise<void> {
  const { images, others } = findRoms(paths.map((path) => readFile(path)));
  const { machine, role } = options;
  const assignable = machine === undefined ? [] : others.filter(({ name }) => paths.includes(name));
  const added = [...images, ...(machine ? assignable.map((file) => assignRom(file, machine, role)) : [])];
  const refusals = others
    .filter((file) => !assignable.includes(file))
    .map(
      ({ name, bytes }) =>
        `${name} is not a ROM that we know${mayBeRom(bytes) ? "; to use it anyway, add it with --machine" : ""}`,
    );
  if (added.length === 0) throw new InputError(refusals.join("\n") || `there are no files in ${paths.join(", ")}`);
  for (const image of added) await keepRom(image, options);
  tell(...added.map(({ title, machine }) => `added ${title} for the ${MACHINE_NAMES[machine]}`), ...refusals);
  showRoms({ ...options, machine: undefined });
}
