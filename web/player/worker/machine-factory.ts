import type { MachineOptions } from "../../../machines/machine.ts";
import { MODELS } from "../../../machines/models.ts";
import { Operator } from "../../../machines/operator/operator.ts";
import { readSnapshot, writeSnapshot } from "../../../machines/snapshots/files.ts";
import { tapeHash } from "../../../machines/snapshots/own-format.ts";
import { restoreSnapshot, romsForSnapshot, type Snapshot, takeSnapshot } from "../../../machines/snapshots/snapshot.ts";
import type { RomImage, RomSet } from "../../../roms-loader/rom-set.ts";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import type { MachineId } from "../../../tapes/common/machine-id.ts";
import type { NamedBytes, Tape } from "../../../tapes/common/tape.ts";
import type { SnapshotWithThumbnail, TapeSource } from "../protocol.ts";
import type { LoadedTape } from "./cassette.ts";
import { thumbnailOf } from "./screenshots.ts";

/** Sets up one kind of machine in the ways that the page needs. Each makes a new one, so a failure harms nothing. */
export class MachineFactory {
  private readonly id: MachineId;
  private readonly roms: RomSet;
  private readonly cassettes = new WeakMap<Tape, LoadedTape>();

  constructor(id: MachineId, roms: RomSet) {
    this.id = id;
    this.roms = roms;
  }

  switchOn(options?: MachineOptions): Operator {
    return new Operator(MODELS[this.id].create(this.roms, options));
  }

  /** With whatever memory these files need. */
  switchOnFor(files: readonly TapeFile[]): Operator {
    return this.switchOn(MODELS[this.id].optionsFor?.(files).options);
  }

  /** At its prompt, with a program in memory. Throws an InputError if the program does not fit. */
  holding(file: TapeFile, whole = file): Operator {
    const operator = this.switchOnFor([whole]).install(file.data);
    const { display, speaker } = operator.machine;
    display.enabled = speaker.enabled = false;
    operator.run();
    return operator;
  }

  async read(record: TapeSource): Promise<LoadedTape> {
    const loaded = (await import("./cassette.ts")).fromRecord(record);
    this.cassettes.set(loaded.tape, loaded);
    return loaded;
  }

  inDeckOf({ machine: { deck } }: Operator): LoadedTape | undefined {
    return deck.tape && this.cassettes.get(deck.tape);
  }

  /** `record` may be its tape. Given `images`, it picks from them the ROMs that the snapshot was made with. */
  async fromFile(file: NamedBytes, record?: TapeSource, images?: readonly RomImage[]): Promise<Operator> {
    const known = record && (await this.read(record)).tape;
    const findTape = (hash: string): Tape | undefined => (known && tapeHash(known) === hash ? known : undefined);
    const snapshot = readSnapshot(file, findTape);
    const tape = snapshot.tape && (findTape(tapeHash(snapshot.tape)) ?? snapshot.tape);
    if (tape && tape !== known) this.cassettes.set(tape, (await import("./cassette.ts")).fromSnapshot(tape, this.id));
    return resume({ ...snapshot, tape }, images ? romsForSnapshot(snapshot, images) : this.roms);
  }

  /** A tape that the page already keeps may be left out, and named by its hash. */
  async capture(operator: Operator, { standsAlone }: { standsAlone: boolean }): Promise<SnapshotWithThumbnail> {
    const cassette = this.inDeckOf(operator)?.cassette;
    const snapshot = takeSnapshot(operator, { withRecording: standsAlone || operator.busyWith === "saving" });
    // Packing comes after the wait, so that the machine has a turn between the two slow parts.
    const thumbnail = await thumbnailOf(operator.machine.display);
    const bytes = writeSnapshot(snapshot, { withTape: standsAlone || cassette?.id === undefined });
    return { bytes, tape: cassette?.id, thumbnail };
  }
}

/** The keys that a person was holding at that moment are not held now. */
export function resume(snapshot: Snapshot, roms: RomSet): Operator {
  const operator = restoreSnapshot(snapshot, roms);
  if (operator.jobsLeft === 0) operator.machine.keys.releaseAll();
  return operator;
}
