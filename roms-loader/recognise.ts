import { familyOf, type Target } from "../tapes/common/config.ts";
import { crc32 } from "../tapes/common/crc32.ts";
import { InputError } from "../tapes/common/input-error.ts";
import { MACHINE_NAMES } from "../tapes/common/machine-id.ts";
import type { NamedBytes } from "../tapes/common/tape.ts";
import { FIRMWARE, type Firmware } from "./firmware.ts";
import type { RomImage } from "./rom-set.ts";
import { describeSocket, everySocketOf, fitsSocket, type Socket, socketsFor } from "./sockets.ts";

/** Largest first, so that a whole image is found before its halves. */
export const SIZES = [0x4000, 0x2000, 0x1000];
const SMALLEST = 0x1000;
const LARGEST_COMBINED = 0x20000;
const [UNDER_IO, AFTER_IO] = [0x3c00, 0x3f00];

export function withoutRepeats(images: readonly RomImage[]): RomImage[] {
  return [...new Map(images.map((image) => [`${image.machine} ${image.revision}`, image])).values()];
}

/** The whole of `bytes` as a known image, once for each machine that it serves. */
export function recognise(bytes: Uint8Array): RomImage[] {
  const firmware = firmwareOf(bytes);
  if (firmware === undefined) return [];
  const { role, revision, title } = firmware;
  return firmware.machines.map((machine) => ({ machine, role, revision, title, bytes: new Uint8Array(bytes) }));
}

/** Whether some machine has a socket of this size. */
export function mayBeRom(bytes: Uint8Array): boolean {
  return SIZES.includes(bytes.length);
}

/** Puts an image that we do not know into a socket. With no `role`, its size and its vectors decide. */
export function assignRom({ name, bytes }: NamedBytes, target: Target, role?: string): RomImage {
  const machine = familyOf(target);
  const sockets =
    role === undefined ? socketsFor(target) : everySocketOf(machine).filter((socket) => socket.role === role);
  if (sockets.length === 0) {
    const roles = everySocketOf(machine)
      .map((socket) => socket.role)
      .join(", ");
    throw new InputError(`the ${MACHINE_NAMES[machine]} has no "${role}" ROM; it has ${roles}`);
  }
  const fitting = sockets.filter((socket) => fitsSocket(bytes, socket));
  if (fitting.length === 0) {
    const wanted = sockets.map(describeSocket).join(", or ");
    throw new InputError(
      `${name}: ${bytes.length} bytes is the wrong size; the ${MACHINE_NAMES[machine]} takes ${wanted}`,
    );
  }
  const socket = fitting.find((one) => suitsVectors(one, bytes)) ?? fitting[0];
  return { machine, role: socket.role, title: name, bytes };
}

function suitsVectors({ holdsVectors = false, size }: Socket, bytes: Uint8Array): boolean {
  const resetVector = bytes[size - 4] | (bytes[size - 3] << 8);
  return holdsVectors === resetVector >= 0x10000 - size;
}

/** Known images that lie one after another. */
export function imagesIn(bytes: Uint8Array): RomImage[] {
  if (bytes.length % SMALLEST !== 0 || bytes.length > LARGEST_COMBINED) return [];
  const images: RomImage[] = [];
  for (let offset = 0; offset < bytes.length;) {
    const candidates = SIZES.map((size) => recognise(bytes.subarray(offset, offset + size)));
    const found = candidates.find((some) => some.length > 0) ?? [];
    images.push(...found);
    offset += found[0]?.bytes.length ?? SMALLEST;
  }
  // One known half of a changed image is not worth having: the whole may be assigned by hand.
  return mayBeRom(bytes) && images.reduce((sum, image) => sum + image.bytes.length, 0) < bytes.length ? [] : images;
}

function firmwareOf(bytes: Uint8Array): Firmware | undefined {
  const checksum = crc32(bytes);
  const visible = crc32(new Uint8Array(bytes).fill(0, UNDER_IO, AFTER_IO));
  return FIRMWARE.find(
    ({ size, checksums, visibleChecksum }) =>
      size === bytes.length && (checksums.includes(checksum) || visibleChecksum === visible),
  );
}
