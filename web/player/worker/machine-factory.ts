import type { Launch } from "../../../machines/launch/launch.ts";
import type { MachineModel, MachineOptions, Media } from "../../../machines/machine.ts";
import { Operator } from "../../../machines/operator/operator.ts";
import { restoreOn, romsForSnapshot, takeSnapshot } from "../../../machines/snapshots/capture.ts";
import { storedForm, tapeHash } from "../../../machines/snapshots/stored-form.ts";
import { withKnownOptions } from "../../../machines/spec.ts";
import { chooseRoms } from "../../../roms-loader/choose.ts";
import { LIMITS } from "../../../tapes/common/limits.ts";
import type { NamedBytes, Tape } from "../../../tapes/common/tape.ts";
import type { ProgramFile, SnapshotWithThumbnail, TapeSource, Unpacked } from "../protocol.ts";
import type { RomLibrary } from "../roms.ts";
import type { LoadedTape } from "./cassette.ts";

/** Sets up one family's machines in the ways that a player needs. Each is a new one, so a failure harms nothing. */
export class MachineFactory {
  roms: RomLibrary;
  private readonly model: MachineModel;
  private readonly cassettes = new WeakMap<Tape, LoadedTape>();

  constructor(model: MachineModel, roms: RomLibrary) {
    this.model = model;
    this.roms = roms;
  }

  /** Options and slots that the model lacks are passed over, since they may have been another model's. */
  switchOn(options: MachineOptions = {}, media: Partial<Media> = {}): Operator {
    const config = withKnownOptions({ machine: this.model.id, options });
    const machine = this.model.create(chooseRoms(this.roms.images, config, this.roms.preferred).roms, config.options);
    for (const { id } of machine.spec.slots) if (media[id] !== undefined) machine.insert(id, media[id]);
    return new Operator(machine);
  }

  /** The machine that a program was tokenised for, with the memory that it needs. */
  optionsFor(file: ProgramFile): MachineOptions {
    const { model, ...fittings } = this.model.optionsFor?.([file]).options ?? {};
    return { ...(model && { model }), ...file.options, ...fittings };
  }

  /** At its prompt, with a program in memory. Throws an InputError if the program does not fit. */
  holding(file: ProgramFile, options = this.optionsFor(file), media?: Media): Operator {
    const operator = this.switchOn(options, media).install(file.data);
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

  /** `name` is that of the disc or the cartridge. */
  async launch(launch: Launch, name: string, otherMedia: Media): Promise<Operator> {
    const { beginLaunch } = await import("../../../machines/launch/launch.ts");
    if (launch.first?.kind === "tape") await this.label(launch.first.tape, `From ${name}`);
    return beginLaunch(this.switchOn(launch.config.options, otherMedia), launch);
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
    const { readSnapshot } = await import("../../../machines/snapshots/files.ts");
    const known = record && (await this.read(record)).tape;
    const asKnown = (hash: string): Tape | undefined => (known && tapeHash(known) === hash ? known : undefined);
    let standIn: Tape | undefined;
    const snapshot = readSnapshot(file, (hash) => asKnown(hash) ?? (standIn = blankTapeLike(hash)));
    const tape = standIn ?? (snapshot.tape && (asKnown(tapeHash(snapshot.tape)) ?? snapshot.tape));
    const { images, preferred } = this.roms;
    const isOurs = Object.keys(snapshot.roms).length > 0;
    const roms = isOurs ? romsForSnapshot(snapshot, images) : chooseRoms(images, snapshot, preferred).roms;
    const operator = restoreOn(this.model, { ...snapshot, tape }, roms);
    // The keys that a person was holding at that moment are not held now.
    if (operator.jobsLeft === 0) operator.machine.keys.releaseAll();
    if (standIn !== undefined) operator.machine.deck.insert(known);
    else if (tape && tape !== known) await this.label(tape, "From a snapshot");
    return operator;
  }

  /** A tape that the page already keeps may be left out, and named by its hash. */
  capture(operator: Operator, { standsAlone }: { standsAlone: boolean }): Unpacked<SnapshotWithThumbnail> {
    const { display, options } = operator.machine;
    const tape = this.inDeckOf(operator)?.cassette.id;
    const snapshot = takeSnapshot(operator, { withRecording: standsAlone || operator.busyWith === "saving" });
    const contents = storedForm(snapshot, standsAlone || tape === undefined);
    return { contents, frame: { shape: display.shape, rgba: display.rgba }, tape, options };
  }

  private async label(tape: Tape, name: string): Promise<void> {
    this.cassettes.set(tape, (await import("./cassette.ts")).fromPulses(tape, this.model.id, name));
  }
}

/** As long as the tape with this hash, so that a deck's saved place lies within it. */
function blankTapeLike(hash: string): Tape {
  const [rate, length] = hash.split("-").map(Number);
  return { rate, pulses: new Uint32Array(Math.min(length, LIMITS.pulses)).fill(1), stops: [] };
}
