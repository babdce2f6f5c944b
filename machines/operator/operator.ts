import type { State } from "../../cores/state.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { Tape } from "../../tapes/common/tape.ts";
import type { Machine } from "../machine.ts";
import type { BasicError, DiscCommands, KeyRequest, LoadCommands } from "./basic-rom.ts";
import { KeyPresser } from "./key-presser.ts";
import { isLoad, JOB, type Job, typingJob } from "./jobs.ts";
import { LiveKeys } from "./live-keys.ts";
import { RomMonitor } from "./rom-monitor.ts";
import { runUntilIdle, type Stopped } from "./run.ts";
import { describeStroke, type Stroke } from "./stroke.ts";
import { Typist } from "./typist.ts";

export type { Stopped };

/** What has happened since the operator last entered a command. */
export interface Transcript {
  readonly printed: string;
  readonly error: BasicError | null;
}

/** The operator acts on a fixed grid of emulated time, so that a run is the same however the host slices it. */
const STEPS_PER_SECOND = 200;
/** With an unknown ROM, a screen that stands still for this long is taken to be the prompt. */
const FINISHED_SECONDS = 15;
/** The longest silence within a SAVE. */
const SAVING_GAP_SECONDS = 1.5;

/**
 * A person at the machine. Give it things to do, which it does in order as the ROM becomes ready for them; then
 * call `run` to go as fast as possible, or `advance` to keep pace with a wall clock.
 *
 *     new Operator(machine).load(tape, files).type("42\n").run();
 */
export class Operator {
  readonly machine: Machine;
  readonly liveKeys: LiveKeys;
  /** Whether the operator answers the ROM's own "scroll?" and the like. Turn it off when a person is reading. */
  answersRom = true;
  private readonly monitor: RomMonitor;
  private readonly presser: KeyPresser;
  /** Types the job in hand into BASIC's editor. */
  private readonly commandTypist: Typist;
  /** Types what a program asks for. */
  private readonly programTypist: Typist;
  private jobs: Job[] = [];
  /** The first of `jobs` has been begun. */
  private begun = false;
  /** A program line has run since the last job was begun. */
  private programRan = false;
  private pressedPlay = false;
  private pollsSinceKey = 0;
  private answeredSite = -1;
  private savingSince = -Infinity;
  private problem: InputError | undefined = undefined;

  constructor(machine: Machine) {
    this.machine = machine;
    this.presser = new KeyPresser(machine, () => {
      this.pollsSinceKey = 0;
      this.monitor.keyMoved();
    });
    this.monitor = new RomMonitor(machine, {
      wantsKey: (request, site) => this.answer(request, site),
      tookKey: () => this.presser.tookKey(),
      wantsDeck: (purpose) => {
        if (purpose === "save") this.savingSince = machine.clock.now;
        if (!machine.deck.playing && (purpose === "save" || !machine.deck.ended)) machine.deck.play();
      },
    });
    this.commandTypist = new Typist(machine, this.presser, (stroke) => this.cannotType(stroke, this.jobs[0]?.name));
    this.programTypist = new Typist(machine, this.presser, (stroke) => this.cannotType(stroke, "the keys"));
    this.liveKeys = new LiveKeys(machine, this.monitor, this.presser);
  }

  /** All that has been printed since the operator last entered a command, even if it was later overwritten. */
  get printed(): string {
    return this.monitor.printed;
  }

  /** The last BASIC error since the operator last entered a command. Each error is a new object. */
  get error(): BasicError | null {
    return this.monitor.error;
  }

  get transcript(): Transcript {
    return { printed: this.printed, error: this.error };
  }

  set transcript({ printed, error }: Transcript) {
    this.monitor.printed = printed;
    this.monitor.error = error;
  }

  /** What the machine is doing, as far as the operator can tell. */
  get activity(): "prompt" | "input" | "running" {
    const { monitor } = this;
    if (this.presser.isDown || this.machine.driveIsWorking) return "running";
    if (!monitor.watching) return monitor.quietSeconds >= FINISHED_SECONDS ? "prompt" : "running";
    if (monitor.request === "command") return "prompt";
    return monitor.waitingForInput ? "input" : "running";
  }

  /** What a person would only be waiting for just now. A host may run at full speed while there is something. */
  get busyWith(): "booting" | "typing" | "loading" | "saving" | undefined {
    const { basic, clock, deck, spec, recorder, seconds } = this.machine;
    if (this.monitor.lastRequestAt === -Infinity && seconds < basic.bootSeconds) return "booting";
    if (Number.isFinite(deck.nextEdge) || this.machine.driveIsWorking) return "loading";
    const sinceOutput = (clock.now - Math.max(recorder.lastEdge, this.savingSince)) / spec.ticksPerSecond;
    if (this.savingSince >= 0 && sinceOutput < SAVING_GAP_SECONDS) return "saving";
    const [job] = this.jobs;
    if (job === undefined) return undefined;
    const entering = this.commandTypist.remaining > 0 || job.kind === "line" || this.activity === "prompt";
    return entering ? "typing" : undefined;
  }

  /** How many commands and lines are still to be typed. */
  get jobsLeft(): number {
    const entered = this.begun && this.commandTypist.remaining === 0 && !this.presser.isDown;
    return this.jobs.length - Number(entered && this.jobs[0].kind !== "line");
  }

  /** Whether a command is still to be typed, or has yet to finish. */
  get hasJobs(): boolean {
    return this.jobs.length > 0;
  }

  /** How many of the keys given to `type` no program has yet asked for. */
  get keysLeft(): number {
    return this.programTypist.remaining;
  }

  /** The tick on which the operator next acts. */
  get nextStep(): number {
    const { clock, spec } = this.machine;
    const stepTicks = Math.round(spec.ticksPerSecond / STEPS_PER_SECOND);
    return (Math.floor(clock.now / stepTicks) + 1) * stepTicks;
  }

  /** Types a direct command or one program line, and Enter. */
  enter(line: string): this {
    this.jobs.push(typingJob(this.machine.spec.config, "command", line));
    return this;
  }

  /** Types a whole listing. If any line is too long for the machine's editor, it throws and types nothing. */
  typeListing(listing: string): this {
    const lines = listing.split("\n").filter((line) => line.trim() !== "");
    this.jobs.push(...lines.map((line) => typingJob(this.machine.spec.config, "line", line)));
    return this;
  }

  /** Puts the tape in, loads the first of its `files` that has a header through the ROM and, unless told not to, starts it. */
  load(tape: Tape, files: readonly TapeFile[], { start = true } = {}): this {
    const first = files.find(({ kind }) => kind !== "headerless") ?? files[0];
    const commands = this.machine.basic.commandsFor(first, files.length === 1);
    this.machine.deck.insert(tape);
    return this.addLoadingJobs(commands, "load", start);
  }

  /** Starts the disc that is in the first drive, as SHIFT and BREAK do. */
  bootDisc(): this {
    this.discCommands(0);
    this.jobs.push({ kind: "boot", name: "the disc", codes: [] });
    return this;
  }

  /** Loads one of the files of the disc that is in a drive and, unless told not to, starts it. */
  loadFromDisc(file: TapeFile, { start = true, drive = 0 } = {}): this {
    return this.addLoadingJobs(this.discCommands(drive).commandsFor(file, drive), "loadFromDisc", start);
  }

  /** Puts a stored program straight into memory, as LOAD would leave it. */
  install(program: Uint8Array): this {
    this.jobs.push({ kind: "install", name: "the program", codes: [...program] });
    return this;
  }

  /** Presses each key when a program asks for one. "\n" is Enter. */
  type(keys: Iterable<Stroke>): this {
    this.programTypist.add(keys);
    return this;
  }

  /** Drops all that is still to be done, and lets go of the keys. */
  cancel(): void {
    if (this.isBooting) this.releaseBootChord();
    this.jobs = [];
    this.begun = false;
    this.commandTypist.clear();
    this.programTypist.clear();
    this.liveKeys.clear();
    this.presser.release();
  }

  /**
   * Runs until all is done and the machine waits, or `until` holds, or for at most `seconds`.
   * Like `advance`, it throws an InputError if something cannot be typed, and drops the remaining jobs.
   */
  run(seconds?: number, until?: () => boolean): Stopped {
    return runUntilIdle(this, (tick) => this.advanceTo(tick), seconds, until);
  }

  /** Runs for `seconds` whatever the machine is doing, or to a breakpoint. */
  advance(seconds: number): void {
    this.advanceTo(this.machine.clock.now + seconds * this.machine.spec.ticksPerSecond);
  }

  /** Runs to the end of the instruction that reaches `tick`, or to a breakpoint. */
  advanceTo(tick: number): void {
    const { machine } = this;
    while (machine.clock.now < tick) {
      const { nextStep } = this;
      machine.runUntil(Math.min(nextStep, Math.ceil(tick)));
      if (machine.clock.now >= nextStep) this.cancelIfRefused(() => this.step());
      const { problem } = this;
      this.problem = undefined;
      if (problem !== undefined) throw problem;
      if (machine.watchpoints.stopped) return;
    }
  }

  /** Load the machine first. */
  serialise(state: State): void {
    this.jobs = state.list("jobs", this.jobs, JOB);
    this.begun = state.bool("begun", this.begun) && this.jobs.length > 0;
    this.programRan = state.bool("programRan", this.programRan);
    this.pressedPlay = state.bool("pressedPlay", this.pressedPlay);
    this.pollsSinceKey = state.integer("pollsSinceKey", this.pollsSinceKey, 0);
    this.answeredSite = state.integer("answeredSite", this.answeredSite);
    this.savingSince = state.time("savingSince", this.savingSince);
    state.part("monitor", this.monitor);
    state.part("liveKeys", this.liveKeys);
    state.part("presser", this.presser);
    state.part("commandTypist", this.commandTypist);
    state.part("programTypist", this.programTypist);
    // Without it, what the hooks have noticed of the ROM starts afresh.
    state.optionalPart("rom", this.machine.basic.noticed);
  }

  private get isBooting(): boolean {
    return this.begun && this.jobs[0].kind === "boot";
  }

  private discCommands(drive: number): DiscCommands {
    const { basic, media, spec } = this.machine;
    const slot = spec.slots.filter(({ kind }) => kind === "disc").at(drive);
    if (basic.discs === undefined || slot === undefined)
      throw new InputError(`this ${spec.name} has no drive ${drive}`);
    if (media[slot.id] === undefined) throw new InputError(`there is no disc in drive ${drive}`);
    return basic.discs;
  }

  private addLoadingJobs(
    { load, run, loadOnly = load, tidy = [] }: LoadCommands,
    kind: Job["kind"],
    start: boolean,
  ): this {
    const { config } = this.machine.spec;
    this.jobs.push(
      ...(start ? load : loadOnly).map((command) => typingJob(config, kind, command)),
      ...[...tidy, ...(start ? run : [])].map((command) => typingJob(config, "start", command)),
    );
    return this;
  }

  private beginBoot(): void {
    const { machine } = this;
    machine.keys.press(machine.basic.discs?.bootChord ?? []);
    machine.reset();
    this.monitor.keyMoved();
  }

  /** The keys have done their work once the drive starts. The start-up banner is no part of what the disc prints. */
  private followBoot(): void {
    if (!this.machine.driveIsWorking && !this.isAtPrompt) return;
    this.releaseBootChord();
    this.finishJob();
    this.monitor.printed = "";
  }

  private releaseBootChord(): void {
    this.machine.keys.release(this.machine.basic.discs?.bootChord ?? []);
  }

  private get isAtPrompt(): boolean {
    const { monitor } = this;
    return monitor.watching ? monitor.request === "command" : monitor.screenIsStill && !this.machine.driveIsWorking;
  }

  private cancelIfRefused(work: () => void): void {
    try {
      work();
    } catch (problem) {
      this.cancel();
      throw problem;
    }
  }

  private step(): void {
    const { monitor, presser, commandTypist } = this;
    presser.releaseIfDone();
    this.liveKeys.step();
    monitor.poll();
    if (monitor.request === "command") this.savingSince = -Infinity;
    if (!monitor.watching) this.typeUnasked();
    if (this.jobs.length === 0 || commandTypist.remaining > 0 || presser.isDown) return;
    if (this.begun && this.jobs[0].kind === "load" && !this.pressedPlay) this.pressPlay();
    if (this.isBooting) this.followBoot();
    else if (this.isAtPrompt) this.nextJob();
    else if (this.begun) this.followJob();
  }

  /** With an unknown ROM nothing says when a key is wanted, so timing and the screen decide. */
  private typeUnasked(): void {
    const { monitor, machine } = this;
    if (this.commandTypist.remaining > 0) {
      if (monitor.quietSeconds >= 2 * machine.basic.keyTiming.repeatGap) this.commandTypist.pressNext(0);
    } else if (this.jobs.length === 0 && monitor.screenIsStill) this.programTypist.pressNext(0);
  }

  private pressPlay(): void {
    this.pressedPlay = true;
    this.machine.deck.play();
  }

  private followJob(): void {
    this.programRan ||= isLoad(this.jobs[0]) && this.machine.basic.currentLine() !== undefined;
  }

  private nextJob(): void {
    if (this.begun) this.finishJob();
    const [job] = this.jobs;
    if (job === undefined) return;
    this.begun = true;
    this.programRan = this.pressedPlay = false;
    this.transcript = { printed: "", error: null };
    if (job.kind === "boot") return this.beginBoot();
    if (job.kind === "install") return this.machine.basic.install(Uint8Array.from(job.codes));
    this.commandTypist.add([...(this.machine.basic.spell?.(job.codes) ?? job.codes), "\n"]);
  }

  private finishJob(): void {
    const [job] = this.jobs;
    const { kind, name } = job;
    this.jobs.shift();
    this.begun = false;
    if (kind === "line" && this.monitor.watching && (this.error !== null || this.machine.basic.editLine().length > 0)) {
      throw new InputError(`the ${this.machine.spec.name} refused ${name}; \`typein check\` may say why`);
    }
    if (!isLoad(job) || (this.error === null && !this.programRan)) return;
    while (this.jobs[0]?.kind === "start") this.jobs.shift();
  }

  private answer(request: KeyRequest, site: number): void {
    const { presser, machine } = this;
    if (presser.isDown) return presser.askedAgain(request, site);
    if (request === "poll" && !this.pollIsReady(site)) return;
    if (this.commandTypist.remaining > 0) this.commandTypist.pressNext(site);
    else if (this.liveKeys.remaining > 0) this.liveKeys.answer(site);
    else if (request === "continue") {
      const { Enter } = machine.spec.keyboard.editingKeys;
      if (this.answersRom && presser.canPress(Enter)) presser.press(Enter, site);
    } else if (request !== "command") this.programTypist.pressNext(site);
    if (presser.isDown) this.answeredSite = site;
  }

  /** Where polls see held keys, a program's first poll often only waits for the last key to be let go. */
  private pollIsReady(site: number): boolean {
    if (!this.machine.basic.keyTiming.pollsSeeHeldKeys) return true;
    return this.pollsSinceKey++ > 0 || site === this.answeredSite;
  }

  private cannotType(stroke: Stroke, where = "a command"): void {
    const what = describeStroke(this.machine, stroke);
    this.problem ??= new InputError(
      `${where}: ${what} cannot be typed there on the ${this.machine.spec.name}'s keyboard`,
    );
    this.cancel();
  }
}
