import { type SavedState, State, StateError } from "../../cores/state.ts";
import { chooseRoms, imagesFor, MissingRomsError } from "../../roms-loader/choose.ts";
import { FIRMWARE } from "../../roms-loader/firmware.ts";
import type { Rom, RomImage, RomSet } from "../../roms-loader/rom-set.ts";
import { SOCKETS } from "../../roms-loader/sockets.ts";
import { crc32 } from "../../tapes/common/crc32.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { printable } from "../../tapes/common/safe-name.ts";
import type { Tape } from "../../tapes/common/tape.ts";
import type { MachineOptions } from "../machine.ts";
import { MODELS } from "../models.ts";
import { Operator } from "../operator/operator.ts";

/** Says which ROM was in a socket, without holding it. */
export interface RomHash {
  readonly crc32: number;
  readonly revision?: string;
}

/** A moment in a machine's life. It shares its tape with the machine, so it is cheap enough to take for rewinding. */
export interface Snapshot {
  readonly machine: MachineId;
  readonly options: MachineOptions;
  /** By role. Another emulator's snapshot names none, and runs on any. */
  readonly roms: Readonly<Record<string, RomHash>>;
  readonly state: SavedState;
  /** What the operator had still to do. */
  readonly operator?: SavedState;
  readonly tape?: Tape;
  /** What the machine had SAVEd. */
  readonly recording?: { readonly tape: Tape; readonly lastEdge: number };
}

/** The recording is copied, and can be long: leave it out of snapshots that are taken all the time. */
export function takeSnapshot(operator: Operator, { withRecording = true } = {}): Snapshot {
  const { model, options, roms, deck, recorder } = operator.machine;
  const hashes = Object.entries(roms).map(([role, { bytes, revision }]) => [role, { crc32: crc32(bytes), revision }]);
  return {
    machine: model.id,
    options,
    roms: Object.fromEntries(hashes),
    state: State.save(operator.machine),
    operator: State.save(operator),
    tape: deck.tape,
    recording: withRecording && recorder.length > 0 ? { tape: recorder.tape, lastEdge: recorder.lastEdge } : undefined,
  };
}

/** Builds a new machine, so that a snapshot that is refused harms no running one. */
export function restoreSnapshot(snapshot: Snapshot, roms: RomSet): Operator {
  for (const [role, hash] of Object.entries(snapshot.roms)) {
    if (!Object.hasOwn(roms, role) || !matches(roms[role], hash)) refuseRoms(snapshot, role);
  }
  const machine = MODELS[snapshot.machine].create(roms, snapshot.options);
  const operator = new Operator(machine);
  machine.deck.insert(snapshot.tape);
  try {
    State.load(machine, snapshot.state);
    if (snapshot.operator) State.load(operator, snapshot.operator);
  } catch (error) {
    throw error instanceof StateError ? new InputError(`the snapshot is damaged: ${error.message}`) : error;
  }
  if (snapshot.recording) machine.recorder.resume(snapshot.recording.tape, snapshot.recording.lastEdge);
  else machine.recorder.lastEdge = machine.clock.now;
  return operator;
}

/** Picks, from all that a user holds, the ROMs that a snapshot was made with. */
export function romsForSnapshot(snapshot: Snapshot, images: readonly RomImage[]): RomSet {
  const wanted = Object.entries(snapshot.roms).map(
    ([role, hash]) =>
      imagesFor(images, snapshot.machine, role).find((image) => matches(image, hash)) ?? refuseRoms(snapshot, role),
  );
  return chooseRoms(images, snapshot.machine, wanted).roms;
}

/** The BASIC program in a snapshot's memory. It needs no ROMs. */
export function programInSnapshot(snapshot: Snapshot): Uint8Array {
  const blanks = SOCKETS[snapshot.machine].map(({ role, size }) => [role, { bytes: new Uint8Array(size) }]);
  return restoreSnapshot({ ...snapshot, roms: {} }, Object.fromEntries(blanks)).machine.basic.program();
}

/** Dumps of one revision differ only where the CPU cannot see. */
function matches({ bytes, revision }: Rom, hash: RomHash): boolean {
  return (revision !== undefined && revision === hash.revision) || crc32(bytes) === hash.crc32;
}

function refuseRoms({ machine, roms }: Snapshot, role: string): never {
  const title = FIRMWARE.find(({ revision }) => revision === roms[role].revision)?.title;
  const unknown = `the "${printable(role)}" ROM whose CRC-32 is ${roms[role].crc32.toString(16).padStart(8, "0")}`;
  throw new MissingRomsError(
    `this ${MACHINE_NAMES[machine]} snapshot needs other ROMs: it was made with ${title ?? unknown}`,
  );
}
