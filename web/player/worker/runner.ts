import type { Display } from "../../../machines/io/display.ts";
import type { Machine, MachineOptions } from "../../../machines/machine.ts";
import type { Operator } from "../../../machines/operator/operator.ts";
import { describeStroke } from "../../../machines/operator/stroke.ts";
import type { Input } from "../../../machines/session/history.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import type { NamedBytes } from "../../../tapes/common/tape.ts";
import type { Controls, SavedMachine, Unpacked, Usage, WorkerEvent } from "../protocol.ts";
import { AutosaveTimer } from "./autosave.ts";
import { DiscWrites } from "./disc-writes.ts";
import { Engine } from "./engine.ts";
import type { MachineFactory } from "./machine-factory.ts";
import { Painter } from "./painter.ts";
import { takeRecording } from "./recording.ts";
import { Reporter } from "./reporter.ts";
import { SoundFeed } from "./sound-feed.ts";
import { Timeline } from "./timeline.ts";
import type { Tutor } from "./tutor.ts";
import { UnsavedProgram } from "./unsaved-program.ts";

const TURN_MILLISECONDS = 8;
const REPORT_MILLISECONDS = 50;

/** An empty program is at most its end marker. */
const hasProgram = ({ machine }: Operator): boolean => machine.basic.program().length > 2;

/** The debugger, which is loaded only when it is opened. */
export interface Debugging {
  /** There is another machine, and perhaps another session. */
  followSession(): void;
  report(isStill: boolean): void;
  /** The screen of a machine that it has halted. */
  picture(): Display;
  close(): void;
}

/** Keeps a machine going: it runs it, paints it, tells the page about it, and remembers it. */
export class Runner {
  readonly sound = new SoundFeed();
  readonly timeline: Timeline;
  readonly unsavedProgram = new UnsavedProgram((listing) => this.send({ type: "programReplaced", listing }));
  readonly autosave = new AutosaveTimer();
  readonly painter: Painter;
  engine: Engine;
  tutor: Tutor | undefined = undefined;
  debugging: Debugging | undefined = undefined;
  presses = 0;
  usage: Usage = "blank";
  /** It is showing the past, which keys must not change. */
  isRewinding = false;
  controls: Controls = { speed: 0, sound: false, fastLoading: true, watching: false };
  private readonly factory: MachineFactory;
  private readonly send: (event: WorkerEvent) => void;
  private readonly reporter: Reporter;
  private discWrites: DiscWrites;
  /** The one that the engine listens to. */
  private machine: Machine;
  private timer: ReturnType<typeof setTimeout> | undefined = undefined;
  private frameRequest = 0;
  private paintedFrame = -1;
  private reportedAt = -Infinity;

  constructor(
    factory: MachineFactory,
    options: MachineOptions,
    canvas: OffscreenCanvas,
    send: (event: WorkerEvent) => void,
  ) {
    this.factory = factory;
    this.send = send;
    this.painter = new Painter(canvas);
    this.reporter = new Reporter(send);
    this.timeline = new Timeline(factory.switchOn(options));
    this.machine = this.operator.machine;
    this.engine = this.newEngine();
    this.discWrites = new DiscWrites(this.operator.machine);
  }

  /** For looking. Input goes through `input`, or a replay would lack it. */
  get operator(): Operator {
    return this.timeline.session.operator;
  }

  /** The user has gone back. Until there is new input, running on replays the old. */
  get isInPast(): boolean {
    const { now, latest } = this.timeline.session;
    return this.isRewinding || now < latest;
  }

  input<Result>(input: Input<Result>): Result {
    this.endRewind();
    if (this.isInPast) this.letGoOfKeys();
    return this.timeline.session.input(input);
  }

  changeDisc(slot: string, disc: NamedBytes | undefined): void {
    this.sendWrittenDiscs();
    this.input(({ machine }) => machine.insert(slot, disc));
    this.discWrites = new DiscWrites(this.operator.machine);
  }

  /** Carries on with another machine in place of this one. */
  take(operator: Operator, { typed, program, usage = "used" }: Partial<SavedMachine>): void {
    this.isRewinding = false;
    this.timeline.begin(operator, program);
    this.usage = usage;
    this.followNewMachine(typed);
  }

  goBack(seconds: number): void {
    this.isRewinding = true;
    this.timeline.goBack(seconds);
    this.followNewMachine();
  }

  endRewind(): void {
    if (!this.isRewinding) return;
    this.isRewinding = false;
    this.timeline.forgetFuture();
    this.letGoOfKeys();
  }

  /** The keys that were held at a past moment are not held now. */
  letGoOfKeys(): void {
    this.timeline.session.input(({ liveKeys, machine }) => {
      liveKeys.releaseAll();
      machine.moveJoystick({ x: 0, y: 0, fire: false });
    });
  }

  /** Stops the machine where the debugger has left the session. */
  halt(): void {
    if (this.machine !== this.operator.machine) {
      this.followNewMachine(this.unsavedProgram.in(this.machine));
      this.autosave.touch();
    }
    this.engine.isHalted = true;
    this.refresh();
  }

  carryOn(): void {
    this.engine.isHalted = false;
    this.refresh();
  }

  /** Shows a change soon, even on a machine that is standing still. */
  refresh(): void {
    this.reportedAt = this.paintedFrame = -Infinity;
    this.turnAfter(0);
  }

  saveIfDue(isUrgent = false): void {
    const now = performance.timeOrigin + performance.now();
    if (this.discWrites.areNew) this.autosave.touch();
    if (this.controls.saving && this.autosave.isDue(this.operator, now, isUrgent))
      this.send({ type: "autosave", saved: this.save() });
  }

  save(): Unpacked<SavedMachine> {
    this.sendWrittenDiscs();
    const { operator, usage, tutor, timeline } = this;
    const about = { typed: this.unsavedProgram.in(operator.machine), program: timeline.program, usage };
    const lesson = tutor && { name: tutor.plan.name, lines: tutor.plan.lines, lineNumbers: tutor.plan.lineNumbers };
    return { ...this.factory.capture(operator, { standsAlone: false }), ...about, lesson };
  }

  /** Any other error is a fault of ours, and the page will give the worker up. */
  private readonly fail = (problem: unknown): void => {
    if (problem instanceof InputError) this.send({ type: "problem", message: problem.message });
    else reportError(problem);
  };

  private sendWrittenDiscs(): void {
    for (const disc of this.discWrites.take()) this.send({ type: "discWritten", disc });
  }

  private followNewMachine(typed?: string): void {
    this.sendWrittenDiscs();
    this.discWrites = new DiscWrites(this.operator.machine);
    this.machine = this.operator.machine;
    this.engine = this.newEngine();
    this.debugging?.followSession();
    this.tutor = undefined;
    this.unsavedProgram.startAgain(typed);
    this.reporter.startAfresh(this.operator);
    this.refresh();
  }

  private newEngine(): Engine {
    const { operator, timeline } = this;
    const { machine, liveKeys } = operator;
    liveKeys.onUntypable = (stroke) => {
      this.send({
        type: "hint",
        message: `The ${machine.spec.name} has no key for ${describeStroke(machine, stroke)}.`,
      });
    };
    const engine = new Engine(timeline.session, this.sound);
    engine.onStep = () => {
      const { isAtPrompt } = engine;
      this.unsavedProgram.follow(operator, isAtPrompt);
      if (!isAtPrompt && operator.busyWith === "loading") timeline.endProgram();
    };
    return engine;
  }

  private turnAfter(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.turn(), milliseconds);
  }

  /** Timers run the machine, since they go on in a hidden tab. Animation frames only paint. */
  private turn(): void {
    let isHurrying = false;
    try {
      isHurrying = this.engine.turn(() => performance.now(), this.controls);
      if (this.isStill || performance.now() - this.reportedAt >= REPORT_MILLISECONDS) this.report();
    } catch (problem) {
      this.fail(problem);
    }
    this.requestPaint();
    if (!this.isStill) this.turnAfter(isHurrying ? 0 : TURN_MILLISECONDS);
  }

  private get isStill(): boolean {
    return this.controls.speed === 0 || this.engine.isHalted;
  }

  private report(): void {
    const { operator, timeline, tutor, controls } = this;
    this.reportedAt = performance.now();
    tutor?.look(this.presses);
    if (operator.activity === "prompt" && !operator.hasJobs && !hasProgram(operator)) timeline.endProgram();
    timeline.prune();
    if (!this.isInPast)
      takeRecording(timeline.session).then((file) => file && this.send({ type: "saved", ...file }), this.fail);
    this.saveIfDue(controls.speed === 0);
    const cassette = this.factory.inDeckOf(operator)?.cassette;
    const lessonPage = tutor && { name: tutor.plan.name, lines: tutor.plan.lines };
    const pressed = this.engine.keyTrail.next() ?? operator.machine.keys.pressed;
    this.reporter.report(operator, controls.watching, {
      pressed,
      cassette,
      program: timeline.program,
      lesson: this.tutor?.lesson,
      lessonPage,
      isHalted: this.engine.isHalted,
    });
    this.debugging?.report(this.isStill);
  }

  private requestPaint(): void {
    const { frames } = this.operator.machine.display;
    if ((frames === this.paintedFrame && !this.engine.isHalted) || this.frameRequest !== 0) return;
    this.frameRequest = requestAnimationFrame(() => {
      const { display } = this.operator.machine;
      this.frameRequest = 0;
      this.paintedFrame = display.frames;
      this.painter.paint((this.engine.isHalted && this.debugging?.picture()) || display);
    });
  }
}
