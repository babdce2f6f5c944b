import type { MachineOptions } from "../../../machines/machine.ts";
import { createMachine, MODELS } from "../../../machines/models.ts";
import { Operator } from "../../../machines/operator/operator.ts";
import { readSnapshot, writeSnapshot } from "../../../machines/snapshots/files.ts";
import { tapeHash } from "../../../machines/snapshots/own-format.ts";
import { restoreSnapshot, romsForSnapshot, takeSnapshot } from "../../../machines/snapshots/snapshot.ts";
import { withKnownOptions } from "../../../machines/spec.ts";
import { chooseRoms } from "../../../roms-loader/choose.ts";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import { LIMITS } from "../../../tapes/common/limits.ts";
import type { MachineId } from "../../../tapes/common/machine-id.ts";
import type { NamedBytes, Tape } from "../../../tapes/common/tape.ts";
import type { ProgramFile, SnapshotWithThumbnail, TapeSource } from "../protocol.ts";
import type { RomLibrary } from "../roms.ts";
import type { LoadedTape } from "./cassette.ts";
import { thumbnailOf } from "./screenshots.ts";

/** Sets up one family's machines in the ways that a player needs. Each is a new one, so a failure harms nothing. */
export class MachineFactory {
  roms: RomLibrary;
  private readonly machine: MachineId;
  private readonly cassettes = new WeakMap<Tape, LoadedTape>();

  constructor(machine: MachineId, roms: RomLibrary) {
    this.machine = machine;
    this.roms = roms;
  }

  /** Options that the model lacks are left out, since they may have been another model's. */
  switchOn(options: MachineOptions = {}): Operator {
    const config = withKnownOptions({ machine: this.machine, options });
    return new Operator(createMachine(config, chooseRoms(this.roms.images, config, this.roms.preferred).roms));
  }

  /** The memory and so on that these files need. */
  optionsFor(files: readonly TapeFile[]): MachineOptions {
    return MODELS[this.machine].optionsFor?.(files).options ?? {};
  }

  /** At its prompt, with a program in memory. Throws an InputError if the program does not fit. */
  holding(file: ProgramFile, options = this.optionsFor([file])): Operator {
    const operator = this.switchOn(options).install(file.data);
    const { display, speaker } = operator.machine;
    display.enabled = speaker.enabled = false;
    operator.run();
    // A machine that has no such key starts in capitals.
    const { CapsLock } = operator.machine.spec.keyboard.editingKeys;
    if (file.needsCapsLock && CapsLock !== undefined) {
      operator.liveKeys.press("caps lock", CapsLock);
      operator.liveKeys.release("caps lock");
      operator.run();
    }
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

  /**
   * With the ROMs that the snapshot was made with. If it only names its tape, and that is not `record`, then the deck
   * has `record` in its place, or nothing.
   */
  async fromFile(file: NamedBytes, record?: TapeSource): Promise<Operator> {
    const known = record && (await this.read(record)).tape;
    const asKnown = (hash: string): Tape | undefined => (known && tapeHash(known) === hash ? known : undefined);
    let standIn: Tape | undefined;
    const snapshot = readSnapshot(file, (hash) => asKnown(hash) ?? (standIn = blankTapeLike(hash)));
    const tape = standIn ?? (snapshot.tape && (asKnown(tapeHash(snapshot.tape)) ?? snapshot.tape));
    const { images, preferred } = this.roms;
    const isOurs = Object.keys(snapshot.roms).length > 0;
    const roms = isOurs ? romsForSnapshot(snapshot, images) : chooseRoms(images, snapshot, preferred).roms;
    const operator = restoreSnapshot({ ...snapshot, tape }, roms);
    // The keys that a person was holding at that moment are not held now.
    if (operator.jobsLeft === 0) operator.machine.keys.releaseAll();
    if (standIn !== undefined) operator.machine.deck.insert(known);
    else if (tape && tape !== known) {
      this.cassettes.set(tape, (await import("./cassette.ts")).fromSnapshot(tape, this.machine));
    }
    return operator;
  }

  /** A tape that the page already keeps may be left out, and named by its hash. */
  async capture(operator: Operator, { standsAlone }: { standsAlone: boolean }): Promise<SnapshotWithThumbnail> {
    const cassette = this.inDeckOf(operator)?.cassette;
    const snapshot = takeSnapshot(operator, { withRecording: standsAlone || operator.busyWith === "saving" });
    // Packing comes after the wait, so that the machine has a turn between the two slow parts.
    const thumbnail = await thumbnailOf(operator.machine.display);
    const bytes = writeSnapshot(snapshot, { withTape: standsAlone || cassette?.id === undefined });
    return { bytes, tape: cassette?.id, thumbnail, options: operator.machine.options };
  }
}

/** As long as the tape with this hash, so that a deck's saved place lies within it. */
function blankTapeLike(hash: string): Tape {
  const [rate, length] = hash.split("-").map(Number);
  return { rate, pulses: new Uint32Array(Math.min(length, LIMITS.pulses)).fill(1), stops: [] };
}
