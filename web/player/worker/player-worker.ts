import { proxy, type ProxyMarked } from "comlink";
import type { Chord } from "../../../machines/io/keyboard.ts";
import type { Launch } from "../../../machines/launch/launch.ts";
import type { Joystick, MachineModel, MachineOptions, Media } from "../../../machines/machine.ts";
import type { Operator } from "../../../machines/operator/operator.ts";
import { chordsOf } from "../../../machines/operator/stroke.ts";
import type { Input } from "../../../machines/session/history.ts";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import { type MachineConfig, SUPER_EXPANDER } from "../../../tapes/common/config.ts";
import type { NamedBytes } from "../../../tapes/common/tape.ts";
import type { DebugReport } from "../debug-protocol.ts";
import type {
  Controls,
  LessonPlan,
  ProgramFile,
  ProgramName,
  SavedMachine,
  SnapshotWithThumbnail,
  TapeSource,
  Unpacked,
  WorkerEvent,
} from "../protocol.ts";
import type { RomLibrary } from "../roms.ts";
import type { DebugWorker } from "./debug-worker.ts";
import { MachineFactory } from "./machine-factory.ts";
import { namesOfMedia } from "./reporter.ts";
import { Runner } from "./runner.ts";
import type * as Tutoring from "./tutor.ts";
import { listingIn } from "./unsaved-program.ts";

/** Programs seed RND from the machine's clock, so up to this long is let pass before RUN. */
const MOST_IDLE_SECONDS = 2;
/** What a key of one machine may be found to type, for the sake of the others. Small letters stand for bare keys. */
const COMMON_CHARACTERS = [..."\n\b 0123456789!\"#$%&'()*+,-./:;<=>?@^£abcdefghijklmnopqrstuvwxyz"];

/** One machine in its worker: all that its Player can ask of it. */
export class PlayerWorker {
  private readonly factory: MachineFactory;
  private readonly runner: Runner;
  private readonly send: (event: WorkerEvent) => void;
  private readonly hintsGiven = new Set<string>();
  /** Loaded before the first lesson. */
  private tutoring: typeof Tutoring | undefined = undefined;

  constructor(
    model: MachineModel,
    options: MachineOptions,
    roms: RomLibrary,
    canvas: OffscreenCanvas,
    send: (event: WorkerEvent) => void,
  ) {
    this.send = send;
    this.factory = new MachineFactory(model, roms);
    this.runner = new Runner(this.factory, options, canvas, send);
  }

  control(controls: Controls): void {
    this.runner.controls = controls;
    if (controls.speed > 0) this.runner.endRewind();
    this.runner.refresh();
  }

  resize(width: number, height: number): void {
    this.runner.painter.resize(width, height);
    this.runner.refresh();
  }

  connectSound(port: MessagePort): void {
    this.runner.sound.port = port;
  }

  /** They go into the next machine that is switched on. */
  offerRoms(roms: RomLibrary): void {
    this.factory.roms = roms;
  }

  config(): MachineConfig {
    return this.operator.machine.spec.config;
  }

  // Starting things. The tape and the media stay where the new machine has room for them.

  reset(): void {
    this.change((operator) => {
      operator.cancel();
      operator.machine.reset();
    });
    this.runner.carryOn();
    this.runner.timeline.endProgram();
    this.runner.unsavedProgram.startAgain();
  }

  /** Switches off and on, with these slots filled or emptied. */
  restart(options = this.operator.machine.options, media: Partial<Media> = {}): void {
    const operator = this.factory.switchOn(options, { ...this.media({ cartridge: true }), ...media });
    this.replaceWith(this.withOurTape(operator), { usage: "blank" });
  }

  /** `chosen` is the user's word, and wins over what the program seems to need. */
  runProgram(file: ProgramFile, program?: ProgramName, chosen?: MachineOptions): void {
    const operator = this.holding(file, { ...this.factory.optionsFor(file), ...chosen });
    operator.advance(Math.random() * MOST_IDLE_SECONDS);
    this.replaceWith(this.withOurTape(operator).enter("RUN"), { program, usage: "started" });
  }

  /** Runs a disc or a cartridge. */
  async launch(launch: Launch, name: string): Promise<void> {
    const operator = await this.factory.launch(launch, name, this.media());
    this.replaceWith(launch.first?.kind === "tape" ? operator : this.withOurTape(operator), { usage: "started" });
  }

  listing(): string {
    return listingIn(this.operator.machine);
  }

  // The deck.

  /** `entry` counts the tape's files from 0. */
  async loadTape(record: TapeSource, entry: number, options: MachineOptions): Promise<void> {
    const { tape, files } = await this.factory.read(record);
    const wanted = files.slice(entry);
    this.replaceWith(this.factory.switchOn(options, this.media()).load(tape, wanted), { usage: "started" });
    if (entry > 0) this.windTo(entry);
  }

  async insertTape(record: TapeSource | undefined): Promise<void> {
    const loaded = record && (await this.factory.read(record));
    this.change(({ machine }) => machine.deck.insert(loaded?.tape));
  }

  playTape(playing: boolean): void {
    this.change(({ machine }) => machine.deck[playing ? "play" : "stop"]());
  }

  /** To one of the tape's files, or to its very start. */
  windTo(entry?: number): void {
    const file = entry === undefined ? undefined : this.factory.inDeckOf(this.operator)?.files[entry];
    this.change(({ machine }) => machine.deck.seek(file?.firstPulse ?? 0));
  }

  // The drives.

  changeDisc(slot: string, disc: NamedBytes | undefined): void {
    this.runner.changeDisc(slot, disc);
    this.noteUse();
    this.runner.refresh();
  }

  /** The name of what is in each slot that is filled. */
  mediaNames(): Record<string, string> {
    return namesOfMedia(this.operator.machine);
  }

  /** With all that has been written to it. */
  mediumIn(slot: string): NamedBytes | undefined {
    return this.media({ cartridge: true })[slot];
  }

  // Keys. A source names the host key or the pointer, to match a release to its press.

  press(source: string, stroke: string | Chord, isRepeat = false): void {
    const { liveKeys, machine } = this.operator;
    // A key that repeats faster than the ROM takes it would go on typing after it was let go.
    if (!isRepeat || liveKeys.remaining === 0) this.type((operator) => operator.liveKeys.press(source, stroke));
    this.runner.presses++;
    const character = typeof stroke === "string" ? stroke : this.characterOf(stroke);
    const hint = character === undefined ? undefined : machine.hintFor?.(character);
    if (hint === undefined || this.hintsGiven.has(hint)) return;
    this.hintsGiven.add(hint);
    this.send({ type: "hint", message: hint });
  }

  hold(source: string, chord: Chord): void {
    this.type(({ liveKeys }) => liveKeys.hold(source, chord));
    this.runner.presses++;
  }

  /** A shift may be a game's fire button. At the prompt it only latches, and comes with the next key. */
  holdInGame(source: string, chord: Chord): void {
    const { engine, tutor } = this.runner;
    const isPlaying = !engine.isAtPrompt && tutor === undefined && this.operator.activity !== "input";
    if (isPlaying) this.type(({ liveKeys }) => liveKeys.hold(source, chord));
  }

  release(source: string): void {
    if (!this.runner.isInPast) this.runner.input(({ liveKeys }) => liveKeys.release(source));
  }

  releaseAll(): void {
    if (!this.runner.isInPast) this.runner.input(({ liveKeys }) => liveKeys.releaseAll());
  }

  moveJoystick(joystick: Joystick): void {
    const isLetGo = joystick.x === 0 && joystick.y === 0 && !joystick.fire;
    if (this.runner.isRewinding || (this.runner.isInPast && isLetGo)) return;
    this.runner.input(({ machine }) => machine.moveJoystick(joystick));
    if (joystick.fire) this.noteUse();
  }

  /** What a chord types here, if it is something that any machine could type. */
  characterOf(chord: Chord): string | undefined {
    if (chord.length === 1 && /^[A-Z]$/.test(chord[0])) return chord[0].toLowerCase();
    return COMMON_CHARACTERS.find(
      (character) => chordsOf(this.operator.machine, character)?.join("|") === chord.join(),
    );
  }

  /**
   * A running program is given the text a key at a time, as it asks. At the prompt it is program lines and then
   * commands; with no lines, the last command is left for the person to finish.
   */
  async paste(text: string): Promise<void> {
    if (!this.runner.engine.isAtPrompt) return this.type((operator) => operator.type(text.replace(/\r\n?/g, "\n")));
    const { lines, commands } = (await import("./paste.ts")).splitPaste(text, this.config());
    const rows = commands.split("\n");
    const unfinished = lines === "" ? rows.pop() : "";
    this.type((operator) => {
      operator.typeListing(lines);
      for (const row of rows) if (row.trim() !== "") operator.enter(row);
      for (const character of unfinished ?? "") {
        operator.liveKeys.press("paste", character);
        operator.liveKeys.release("paste");
      }
    });
  }

  stopTyping(): void {
    this.change((operator) => operator.cancel());
  }

  // Guided typing.

  async beginLesson(plan: LessonPlan): Promise<void> {
    const { withoutUntypable } = (this.tutoring = await import("./tutor.ts"));
    const { subroutines, whole } = plan;
    const holding = (file: TapeFile): Operator =>
      this.holding({ ...file, needsCapsLock: whole.needsCapsLock }, this.factory.optionsFor(whole));
    const operator = holding(subroutines);
    const eased = withoutUntypable(plan, operator.machine);
    this.replaceWith(this.withOurTape(eased ? holding(eased.plan.subroutines) : operator), {
      lesson: eased?.plan ?? plan,
      usage: "started",
    });
    if (eased) this.send({ type: "problem", message: eased.warning });
  }

  finishLesson(): void {
    this.runner.tutor?.finish();
  }

  endLesson(run: boolean): void {
    const { runner } = this;
    runner.autosave.touch();
    if (run) return runner.tutor?.run(() => (runner.tutor = undefined));
    runner.tutor = undefined;
    this.stopTyping();
  }

  // Keeping things.

  snapshot(): Unpacked<SnapshotWithThumbnail> {
    return this.factory.capture(this.operator, { standsAlone: true });
  }

  async picture(): Promise<Uint8Array> {
    return (await import("./screenshots.ts")).pictureOf(this.operator.machine.display);
  }

  autosave(): void {
    this.runner.saveIfDue(true);
  }

  /** The machine as it stands, unless it has only been switched on. */
  work(): Unpacked<SavedMachine> | undefined {
    return this.runner.usage === "blank" ? undefined : this.runner.save();
  }

  /** Takes up a machine where it was left. That changes nothing, so there is nothing new to save. */
  async resume(saved: SavedMachine & NamedBytes, tape?: TapeSource): Promise<void> {
    this.take(await this.open(saved, tape), saved);
  }

  async restore(saved: NamedBytes & Partial<SavedMachine>, tape?: TapeSource): Promise<void> {
    this.replaceWith(await this.open(saved, tape), { ...saved, usage: "started" });
  }

  /** Returns how many seconds can be gone back. */
  beginRewind(): number {
    this.runner.endRewind();
    return this.runner.timeline.seconds;
  }

  rewind(seconds: number): void {
    this.runner.goBack(seconds);
    this.runner.usage = "used";
    this.runner.autosave.touch();
  }

  // Debugging.

  async openDebugger(send: (report: DebugReport) => Promise<void>): Promise<DebugWorker & ProxyMarked> {
    return proxy(new (await import("./debug-worker.ts")).DebugWorker(this.runner, send));
  }

  /** From wherever the debugger has halted it. */
  carryOn(): void {
    this.runner.carryOn();
  }

  private get operator(): Operator {
    return this.runner.operator;
  }

  private async open(saved: NamedBytes & Partial<SavedMachine>, tape?: TapeSource): Promise<Operator> {
    if (saved.lesson !== undefined) this.tutoring = await import("./tutor.ts");
    return this.factory.fromFile(saved, tape);
  }

  /** What is in the slots, as it stands. A cartridge would start itself in place of whatever else is to run. */
  private media({ cartridge = false } = {}): Media {
    const { machine } = this.operator;
    const filled = machine.spec.slots.flatMap(({ id, kind }) => {
      const bytes = kind !== "cartridge" || cartridge ? machine.contentsOf(id) : undefined;
      return bytes === undefined ? [] : [[id, { name: machine.media[id].name, bytes }]];
    });
    return Object.fromEntries(filled);
  }

  /** A cartridge that adds to BASIC stays in. */
  private holding(file: ProgramFile, options: MachineOptions): Operator {
    this.runner.sound.rest();
    return this.factory.holding(file, options, this.media({ cartridge: options.basic === SUPER_EXPANDER.basic }));
  }

  private withOurTape(operator: Operator): Operator {
    operator.machine.deck.insert(this.operator.machine.deck.tape);
    return operator;
  }

  /** For input that is to be shown and saved. */
  private change(input: Input): void {
    this.runner.input(input);
    this.runner.autosave.touch();
    this.runner.refresh();
  }

  /** For a person's keys. */
  private type(input: Input): void {
    const { engine, unsavedProgram, tutor, isRewinding } = this.runner;
    if (isRewinding) return;
    const isOwnWork = engine.isAtPrompt && this.operator.jobsLeft === 0 && tutor === undefined;
    if (isOwnWork) unsavedProgram.noticeTyping(this.operator.machine);
    this.noteUse();
    this.runner.input(input);
  }

  private noteUse(): void {
    this.runner.usage = "used";
    this.runner.autosave.touch();
  }

  private take(operator: Operator, about: Partial<SavedMachine>): void {
    this.runner.take(operator, about);
    this.runner.tutor =
      about.lesson && this.tutoring && new this.tutoring.Tutor(this.runner.timeline.session, about.lesson);
  }

  private replaceWith(operator: Operator, about: Partial<SavedMachine>): void {
    this.take(operator, about);
    this.runner.autosave.touch();
  }
}
