// Taking and restoring snapshots, for a host that loads only one family's emulation.
import { type SavedState, State, StateError } from "../../cores/state.ts";
import { chooseRoms, imagesFor, MissingRomsError } from "../../roms-loader/choose.ts";
import { FIRMWARE } from "../../roms-loader/firmware.ts";
import type { Rom, RomImage, RomSet } from "../../roms-loader/rom-set.ts";
import { nameOf } from "../../tapes/common/config.ts";
import { crc32 } from "../../tapes/common/crc32.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import { printable } from "../../tapes/common/safe-name.ts";
import type { Tape } from "../../tapes/common/tape.ts";
import type { MachineModel, MachineOptions, Media } from "../machine.ts";
import { Operator } from "../operator/operator.ts";
import { resolveSpec } from "../spec.ts";

/** Says which ROM was in a socket, without holding it. */
export interface RomHash {
  readonly crc32: number;
  readonly revision?: string;
}

/** A moment in a machine's life. It shares its tape and its other media with the machine. */
export interface Snapshot {
  readonly machine: MachineId;
  readonly options: MachineOptions;
  /** By role. Another emulator's snapshot names none, and runs on any. */
  readonly roms: Readonly<Record<string, RomHash>>;
  readonly state: SavedState;
  /** What the operator had still to do. */
  readonly operator?: SavedState;
  readonly tape?: Tape;
  readonly media?: Media;
  /** What the machine had SAVEd. */
  readonly recording?: { readonly tape: Tape; readonly lastEdge: number };
}

/** The recording is copied, and can be long: leave it out of snapshots that are taken all the time. */
export function takeSnapshot(operator: Operator, { withRecording = true } = {}): Snapshot {
  const { spec, roms, deck, media, recorder } = operator.machine;
  const hashes = Object.entries(roms).map(([role, { bytes, revision }]) => [role, { crc32: crc32(bytes), revision }]);
  return {
    ...spec.config,
    roms: Object.fromEntries(hashes),
    state: State.save(operator.machine),
    operator: State.save(operator),
    tape: deck.tape,
    ...(Object.keys(media).length > 0 && { media }),
    recording: withRecording && recorder.length > 0 ? { tape: recorder.tape, lastEdge: recorder.lastEdge } : undefined,
  };
}

/** On a new machine of the snapshot's own family. */
export function restoreOn(model: MachineModel, snapshot: Snapshot, roms: RomSet): Operator {
  for (const [role, hash] of Object.entries(snapshot.roms)) {
    if (!Object.hasOwn(roms, role) || !matches(roms[role], hash)) refuseRoms(snapshot, role);
  }
  const operator = rebuild(model, snapshot, roms);
  const { clock, recorder } = operator.machine;
  if (snapshot.recording) recorder.resume(snapshot.recording.tape, snapshot.recording.lastEdge);
  else recorder.lastEdge = clock.now;
  // Whoever held keys down is no longer there to let them go.
  operator.liveKeys.releaseAll();
  return operator;
}

/** A new machine and operator, in just the state that a snapshot holds. */
export function rebuild(model: MachineModel, snapshot: Snapshot, roms: RomSet): Operator {
  const machine = model.create(roms, resolveSpec(snapshot).config.options);
  machine.deck.insert(snapshot.tape);
  for (const [slot, medium] of Object.entries(snapshot.media ?? {})) machine.insert(slot, medium);
  const operator = new Operator(machine);
  try {
    State.load(machine, snapshot.state);
    if (snapshot.operator) State.load(operator, snapshot.operator);
  } catch (error) {
    throw error instanceof StateError ? new InputError(`the snapshot is damaged: ${error.message}`) : error;
  }
  return operator;
}

/** Picks, from all that a user holds, the ROMs that a snapshot was made with. */
export function romsForSnapshot(snapshot: Snapshot, images: readonly RomImage[]): RomSet {
  const wanted = Object.entries(snapshot.roms).map(
    ([role, hash]) =>
      imagesFor(images, snapshot.machine, role).find((image) => matches(image, hash)) ?? refuseRoms(snapshot, role),
  );
  return chooseRoms(images, snapshot, wanted).roms;
}

/** Dumps of one revision differ only where the CPU cannot see. */
function matches({ bytes, revision }: Rom, hash: RomHash): boolean {
  return (revision !== undefined && revision === hash.revision) || crc32(bytes) === hash.crc32;
}

function refuseRoms(snapshot: Snapshot, role: string): never {
  const { roms } = snapshot;
  const title = FIRMWARE.find(({ revision }) => revision === roms[role].revision)?.title;
  const unknown = `the "${printable(role)}" ROM whose CRC-32 is ${roms[role].crc32.toString(16).padStart(8, "0")}`;
  throw new MissingRomsError(
    `this ${nameOf(snapshot)} snapshot needs other ROMs: it was made with ${title ?? unknown}`,
  );
}
