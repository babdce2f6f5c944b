import type { Chord } from "../../machines/io/keyboard.ts";
import type { Joystick, MachineOptions } from "../../machines/machine.ts";
import type { Operator } from "../../machines/operator/operator.ts";
import { chordsOf } from "../../machines/operator/stroke.ts";
import type { RomImage, RomSet } from "../../roms-loader/rom-set.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import type { TapeRecord } from "../storage/records.ts";
import type { LessonPlan } from "../workshop/types.ts";
import { listingIn } from "./handiwork.ts";
import { pictureOf } from "./photographs.ts";
import { Runner } from "./runner.ts";
import { resume, Setup } from "./setup.ts";
import type { Controls, StationEvent, Still } from "./status.ts";
import { Tutor } from "./tutor.ts";

/** Programs seed RND from the machine's clock, so up to this long is let pass before RUN. */
const MOST_IDLE_SECONDS = 2;
/** What a key of one machine may be found to type, for the sake of the others. Small letters stand for bare keys. */
const COMMON_CHARACTERS = [..."\n\b 0123456789!\"#$%&'()*+,-./:;<=>?@^£abcdefghijklmnopqrstuvwxyz"];

/** One machine in its worker: all that the page can ask of it. */
export class Station {
  private readonly setup: Setup;
  private readonly runner: Runner;
  private readonly send: (event: StationEvent) => void;
  private readonly hintsGiven = new Set<string>();

  constructor(id: MachineId, roms: RomSet, canvas: OffscreenCanvas, send: (event: StationEvent) => void) {
    this.send = send;
    this.setup = new Setup(id, roms);
    this.runner = new Runner(this.setup, canvas, send);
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
    this.saveHandiwork();
    this.operator.cancel();
    this.changing().machine.reset();
  }

  /** Switches off and on. */
  restart(options: MachineOptions = {}): void {
    this.replaceWith(this.setup.switchOn({ ...this.operator.machine.options, ...options }), { keepTape: true });
  }

  runProgram(file: TapeFile): void {
    const operator = this.setup.holding(file);
    operator.advance(Math.random() * MOST_IDLE_SECONDS);
    this.replaceWith(operator.enter("RUN"), { keepTape: true });
  }

  listing(): string {
    return listingIn(this.operator.machine);
  }

  // The deck.

  /** `entry` counts the tape's files from 0. */
  async loadTape(record: TapeRecord, entry: number): Promise<void> {
    const { tape, files } = await this.setup.read(record);
    const wanted = files.slice(entry);
    this.replaceWith(this.setup.switchOnFor(wanted).load(tape, wanted), { keepTape: false });
    if (entry > 0) this.windTo(entry);
  }

  async insertTape(record: TapeRecord | undefined): Promise<void> {
    const loaded = record && (await this.setup.read(record));
    this.changing().machine.deck.insert(loaded?.tape);
  }

  playTape(playing: boolean): void {
    this.changing().machine.deck[playing ? "play" : "stop"]();
  }

  /** To one of the tape's files, or to its very start. */
  windTo(entry?: number): void {
    const file = entry === undefined ? undefined : this.setup.inDeckOf(this.operator)?.files[entry];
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

  /** If a program is running, gives it the text a key at a time as it asks, and returns true. */
  pasteIntoProgram(text: string): boolean {
    if (this.runner.engine.isAtPrompt) return false;
    this.typing().type(text.replace(/\r\n?/g, "\n"));
    return true;
  }

  /** Types program lines and then commands. With no lines, the last command is left for the person to finish. */
  pasteAtPrompt(lines: string, commands: string): void {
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
    const operator = this.setup.holding(plan.subroutines, plan.whole);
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

  snapshot(): Promise<Still> {
    return this.setup.capture(this.operator, { standsAlone: true });
  }

  picture(): Promise<Uint8Array> {
    return pictureOf(this.operator.machine.display);
  }

  autosave(): void {
    this.runner.saveIfDue(true);
  }

  /** Takes up a session where it was left. That changes nothing, so there is nothing new to save. */
  async resumeSession(file: NamedBytes, tape: TapeRecord | undefined, holdsHandiwork: boolean): Promise<void> {
    this.runner.take(await this.setup.fromFile(file, tape));
    this.runner.handiwork.startAgain(holdsHandiwork);
  }

  async restore(file: NamedBytes, tape: TapeRecord | undefined, images: readonly RomImage[]): Promise<void> {
    this.replaceWith(await this.setup.fromFile(file, tape, images), { keepTape: false });
  }

  /** Returns how many seconds can be gone back. */
  beginRewind(): number {
    this.saveHandiwork();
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
    const { engine, handiwork, tutor, autosave } = this.runner;
    const isOwnWork = engine.isAtPrompt && this.operator.jobsLeft === 0 && tutor === undefined;
    if (isOwnWork) handiwork.notice(this.operator.machine);
    autosave.touch();
    return this.operator;
  }

  private replaceWith(operator: Operator, { keepTape }: { keepTape: boolean }): void {
    this.saveHandiwork();
    if (keepTape) operator.machine.deck.insert(this.operator.machine.deck.tape);
    this.runner.take(operator);
    this.runner.handiwork.startAgain();
    this.changing();
  }

  private saveHandiwork(): void {
    const listing = this.runner.handiwork.in(this.operator.machine);
    if (listing !== undefined) this.send({ type: "displaced", listing });
  }
}
