import { joinBytes } from "../tapes/common/bytes.ts";
import { familyOf, modelOf, nameOf, type Target } from "../tapes/common/config.ts";
import { InputError } from "../tapes/common/input-error.ts";
import type { MachineId } from "../tapes/common/machine-id.ts";
import { FIRMWARE, type Firmware, HIGH_HALF, LOW_HALF } from "./firmware.ts";
import { recognise } from "./recognise.ts";
import type { RomImage, RomSet } from "./rom-set.ts";
import { describeSocket, type Socket, socketsFor } from "./sockets.ts";

/** A machine cannot boot, or a snapshot cannot be restored, for want of ROMs. */
export class MissingRomsError extends InputError {
  override name = "MissingRomsError";
}

export interface ChosenRoms {
  readonly roms: RomSet;
  /** The same, with their titles. */
  readonly images: RomImage[];
  readonly warnings: string[];
}

/** All that would fill a socket, best first: one assigned by hand, then the newest. */
export function imagesFor(images: readonly RomImage[], machine: MachineId, role: string): RomImage[] {
  const withRole = (wanted: string): RomImage[] =>
    images.filter((image) => image.machine === machine && image.role === wanted);
  const [[low], [high]] = [withRole(role + LOW_HALF), withRole(role + HIGH_HALF)];
  const joined = low && high ? recognise(joinBytes([low.bytes, high.bytes])) : [];
  const rank = (image: RomImage): number => FIRMWARE.findIndex(({ revision }) => revision === image.revision);
  return [...withRole(role), ...joined].sort((one, other) => rank(one) - rank(other));
}

export function missingRoms(images: readonly RomImage[], target: Target): Socket[] {
  return socketsFor(target).filter((socket) => imagesForSocket(images, familyOf(target), socket).length === 0);
}

/** The same as `imagesFor`, less any that were made for another model and will not do. */
export function imagesForSocket(images: readonly RomImage[], machine: MachineId, socket: Socket): RomImage[] {
  const suits = ({ revision }: RomImage): boolean => !revision || !socket.revision || revision === socket.revision;
  return imagesFor(images, machine, socket.role).filter(suits);
}

/** Fills a machine's sockets, from `preferred` where it can. Throws a MissingRomsError that says what is lacking. */
export function chooseRoms(
  images: readonly RomImage[],
  target: Target,
  preferred: readonly RomImage[] = [],
): ChosenRoms {
  const machine = familyOf(target);
  const missing = missingRoms([...preferred, ...images], target).filter(
    ({ role }) => imagesFor(preferred, machine, role).length === 0,
  );
  if (missing.length > 0) {
    throw new MissingRomsError(`the ${nameOf(target)} needs ROMs: ${missing.map(describeSocket).join("; ")}`);
  }
  const chosen: RomImage[] = [];
  for (const socket of socketsFor(target)) {
    const { role } = socket;
    const held = imagesForSocket([...images, ...preferred], machine, socket);
    const partner = held.find(
      ({ revision }) => revision && chosen.some((one) => firmwareOf(one)?.partner === revision),
    );
    chosen.push(imagesFor(preferred, machine, role)[0] ?? partner ?? held[0]);
  }
  return {
    roms: Object.fromEntries(chosen.map((image) => [image.role, image])),
    images: chosen,
    warnings: chosen.flatMap((image) => warningsAbout(image, modelOf(target))),
  };
}

function firmwareOf({ revision }: RomImage): Firmware | undefined {
  return FIRMWARE.find((firmware) => firmware.revision === revision);
}

function warningsAbout(image: RomImage, model: string): string[] {
  if (firmwareOf(image)?.model === model) return [];
  const unknown = "this is not a ROM that we know. It may not boot, and typing and loading go by timing alone";
  const warning = image.revision === undefined ? unknown : firmwareOf(image)?.warning;
  return warning === undefined ? [] : [`${image.title}: ${warning}`];
}
