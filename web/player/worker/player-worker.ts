import type { Chord } from "../../../machines/io/keyboard.ts";
import type { Joystick, MachineOptions } from "../../../machines/machine.ts";
import type { Operator } from "../../../machines/operator/operator.ts";
import { chordsOf } from "../../../machines/operator/stroke.ts";
import type { RomImage, RomSet } from "../../../roms-loader/rom-set.ts";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import type { MachineConfig } from "../../../tapes/common/config.ts";
import type { NamedBytes } from "../../../tapes/common/tape.ts";
import type { Controls, LessonPlan, SnapshotWithThumbnail, TapeSource, WorkerEvent } from "../protocol.ts";
import { MachineFactory, resume } from "./machine-factory.ts";
import { Runner } from "./runner.ts";
import { pictureOf } from "./screenshots.ts";
import { Tutor } from "./tutor.ts";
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

  constructor(config: MachineConfig, roms: RomSet, canvas: OffscreenCanvas, send: (event: WorkerEvent) => void) {
    this.send = send;
    this.factory = new MachineFactory(config.machine, roms);
    this.runner = new Runner(this.factory, config.options, canvas, send);
  }

  control(controls: Controls): void {
    this.runner.controls = controls;
    this.runner.refresh();
  }

  resize(width: number, height: number): void {
    this.runner.painter.resize(width, height);
    this.runner.refresh();
  }

  connectSound(port: MessagePort): void {
    this.runner.sound.port = port;
  }

  // Starting things.

  reset(): void {
    this.reportUnsavedProgram();
    this.operator.cancel();
    this.changing().machine.reset();
  }

  /** Switches off and on. */
  restart(options: MachineOptions = {}): void {
    this.replaceWith(this.factory.switchOn({ ...this.operator.machine.options, ...options }), { keepTape: true });
  }

  runProgram(file: TapeFile): void {
    const operator = this.factory.holding(file);
    operator.advance(Math.random() * MOST_IDLE_SECONDS);
    this.replaceWith(operator.enter("RUN"), { keepTape: true });
  }

  listing(): string {
    return listingIn(this.operator.machine);
  }

  // The deck.

  /** `entry` counts the tape's files from 0. */
  async loadTape(record: TapeSource, entry: number): Promise<void> {
    const { tape, files } = await this.factory.read(record);
    const wanted = files.slice(entry);
    this.replaceWith(this.factory.switchOnFor(wanted).load(tape, wanted), { keepTape: false });
    if (entry > 0) this.windTo(entry);
  }

  async insertTape(record: TapeSource | undefined): Promise<void> {
    const loaded = record && (await this.factory.read(record));
    this.changing().machine.deck.insert(loaded?.tape);
  }

  playTape(playing: boolean): void {
    this.changing().machine.deck[playing ? "play" : "stop"]();
  }

  /** To one of the tape's files, or to its very start. */
  windTo(entry?: number): void {
    const file = entry === undefined ? undefined : this.factory.inDeckOf(this.operator)?.files[entry];
    this.changing().machine.deck.seek(file?.firstPulse ?? 0);
  }

  // Keys. A source names the host key or the pointer, to match a release to its press.

  press(source: string, stroke: string | Chord, isRepeat = false): void {
    const { liveKeys, machine } = this.typing();
    // A key that repeats faster than the ROM takes it would go on typing after it was let go.
    if (!isRepeat || liveKeys.remaining === 0) liveKeys.press(source, stroke);
    this.runner.presses++;
    const character = typeof stroke === "string" ? stroke : this.characterOf(stroke);
    const hint = character === undefined ? undefined : machine.hintFor?.(character);
    if (hint === undefined || this.hintsGiven.has(hint)) return;
    this.hintsGiven.add(hint);
    this.send({ type: "hint", message: hint });
  }

  hold(source: string, chord: Chord): void {
    this.typing().liveKeys.hold(source, chord);
    this.runner.presses++;
  }

  /** A shift may be a game's fire button. At the prompt it only latches, and comes with the next key. */
  holdInGame(source: string, chord: Chord): void {
    const { engine, tutor } = this.runner;
    const isPlaying = !engine.isAtPrompt && tutor === undefined && this.operator.activity !== "input";
    if (isPlaying) this.typing().liveKeys.hold(source, chord);
  }

  release(source: string): void {
    this.operator.liveKeys.release(source);
  }

  releaseAll(): void {
    this.operator.liveKeys.releaseAll();
  }

  moveJoystick(joystick: Joystick): void {
    this.operator.machine.moveJoystick(joystick);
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
    if (!this.runner.engine.isAtPrompt) return void this.typing().type(text.replace(/\r\n?/g, "\n"));
    const { lines, commands } = (await import("./paste.ts")).splitPaste(text, this.operator.machine.model.id);
    const operator = this.typing().typeListing(lines);
    const rows = commands.split("\n");
    const unfinished = lines === "" ? rows.pop() : "";
    for (const row of rows) if (row.trim() !== "") operator.enter(row);
    for (const character of unfinished ?? "") {
      operator.liveKeys.press("paste", character);
      operator.liveKeys.release("paste");
    }
  }

  stopTyping(): void {
    this.changing().cancel();
  }

  // Guided typing.

  beginLesson(plan: LessonPlan): void {
    const operator = this.factory.holding(plan.subroutines, plan.whole);
    this.replaceWith(operator, { keepTape: true });
    this.runner.tutor = new Tutor(operator, plan);
  }

  finishLesson(): void {
    this.runner.tutor?.finish();
  }

  endLesson(run: boolean): void {
    this.runner.tutor = undefined;
    if (run) this.changing().enter("RUN");
    else this.stopTyping();
  }

  // Keeping things.

  snapshot(): Promise<SnapshotWithThumbnail> {
    return this.factory.capture(this.operator, { standsAlone: true });
  }

  picture(): Promise<Uint8Array> {
    return pictureOf(this.operator.machine.display);
  }

  autosave(): void {
    this.runner.saveIfDue(true);
  }

  /** Takes up a session where it was left. That changes nothing, so there is nothing new to save. */
  async resumeSession(file: NamedBytes, tape: TapeSource | undefined, holdsUnsavedProgram: boolean): Promise<void> {
    this.runner.take(await this.factory.fromFile(file, tape));
    this.runner.unsavedProgram.startAgain(holdsUnsavedProgram);
  }

  async restore(file: NamedBytes, tape: TapeSource | undefined, images: readonly RomImage[]): Promise<void> {
    this.replaceWith(await this.factory.fromFile(file, tape, images), { keepTape: false });
  }

  /** Returns how many seconds can be gone back. */
  beginRewind(): number {
    this.reportUnsavedProgram();
    this.runner.history.remember(this.operator);
    return this.runner.history.seconds;
  }

  rewind(seconds: number): void {
    const snapshot = this.runner.history.goBack(seconds);
    this.runner.take(resume({ ...snapshot, roms: {} }, this.operator.machine.roms));
    this.changing();
  }

  private get operator(): Operator {
    return this.runner.operator;
  }

  /** The operator, for a change that is to be shown and saved. */
  private changing(): Operator {
    this.runner.autosave.touch();
    this.runner.refresh();
    return this.operator;
  }

  private typing(): Operator {
    const { engine, unsavedProgram, tutor, autosave } = this.runner;
    const isOwnWork = engine.isAtPrompt && this.operator.jobsLeft === 0 && tutor === undefined;
    if (isOwnWork) unsavedProgram.notice(this.operator.machine);
    autosave.touch();
    return this.operator;
  }

  private replaceWith(operator: Operator, { keepTape }: { keepTape: boolean }): void {
    this.reportUnsavedProgram();
    if (keepTape) operator.machine.deck.insert(this.operator.machine.deck.tape);
    this.runner.take(operator);
    this.runner.unsavedProgram.startAgain();
    this.changing();
  }

  private reportUnsavedProgram(): void {
    const listing = this.runner.unsavedProgram.in(this.operator.machine);
    if (listing !== undefined) this.send({ type: "programReplaced", listing });
  }
}
