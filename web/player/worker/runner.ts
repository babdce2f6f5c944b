import type { MachineOptions } from "../../../machines/machine.ts";
import type { Operator } from "../../../machines/operator/operator.ts";
import { describeStroke } from "../../../machines/operator/stroke.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import type { Controls, WorkerEvent } from "../protocol.ts";
import { AutosaveTimer } from "./autosave.ts";
import { Engine } from "./engine.ts";
import { History } from "./history.ts";
import type { MachineFactory } from "./machine-factory.ts";
import { Painter } from "./painter.ts";
import { takeRecording } from "./recording.ts";
import { Reporter } from "./reporter.ts";
import { SoundFeed } from "./sound-feed.ts";
import type { Tutor } from "./tutor.ts";
import { UnsavedProgram } from "./unsaved-program.ts";

const TURN_MILLISECONDS = 8;
const REPORT_MILLISECONDS = 50;

/** Keeps a machine going: it runs it, paints it, tells the page about it, and remembers it. */
export class Runner {
  readonly sound = new SoundFeed();
  readonly history = new History();
  readonly unsavedProgram = new UnsavedProgram();
  readonly autosave = new AutosaveTimer();
  readonly painter: Painter;
  engine: Engine;
  tutor: Tutor | undefined = undefined;
  presses = 0;
  controls: Controls = { speed: 0, sound: false, fastLoading: true, watching: false };
  private readonly factory: MachineFactory;
  private readonly send: (event: WorkerEvent) => void;
  private readonly reporter: Reporter;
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
    this.engine = this.engineFor(factory.switchOn(options));
  }

  get operator(): Operator {
    return this.engine.operator;
  }

  /** Carries on with another machine in place of this one. */
  take(operator: Operator): void {
    this.engine = this.engineFor(operator);
    this.tutor = undefined;
    this.reporter.startAfresh(operator);
    this.refresh();
  }

  /** Shows a change soon, even on a machine that is standing still. */
  refresh(): void {
    this.reportedAt = this.paintedFrame = -Infinity;
    this.turnAfter(0);
  }

  saveIfDue(isUrgent = false): void {
    const { operator } = this;
    if (!this.autosave.isDue(operator, performance.timeOrigin + performance.now(), isUrgent)) return;
    const typed = this.unsavedProgram.in(operator.machine);
    this.factory
      .capture(operator, { standsAlone: false })
      .then((snapshot) => this.send({ type: "autosave", snapshot: { ...snapshot, typed } }), this.fail);
  }

  /** Any other error is a fault of ours, and the page will give the worker up. */
  private readonly fail = (problem: unknown): void => {
    if (problem instanceof InputError) this.send({ type: "problem", message: problem.message });
    else reportError(problem);
  };

  private engineFor(operator: Operator): Engine {
    const { machine, liveKeys } = operator;
    liveKeys.onUntypable = (stroke) => {
      const message = `The ${MACHINE_NAMES[machine.model.id]} has no key for ${describeStroke(machine, stroke)}.`;
      this.send({ type: "hint", message });
    };
    return new Engine(operator, this.sound);
  }

  private turnAfter(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.turn(), milliseconds);
  }

  /** Timers run the machine, since they go on in a hidden tab. Animation frames only paint. */
  private turn(): void {
    const isRunning = this.controls.speed > 0;
    let isHurrying = false;
    try {
      isHurrying = this.engine.turn(() => performance.now(), this.controls);
      if (this.operator.busyWith === "loading") this.unsavedProgram.startAgain();
      if (isRunning && !isHurrying) this.history.follow(this.operator);
      if (!isRunning || performance.now() - this.reportedAt >= REPORT_MILLISECONDS) this.report();
    } catch (problem) {
      this.fail(problem);
    }
    this.requestPaint();
    if (isRunning) this.turnAfter(isHurrying ? 0 : TURN_MILLISECONDS);
  }

  private report(): void {
    const { operator, tutor, controls } = this;
    this.reportedAt = performance.now();
    tutor?.look(this.presses);
    takeRecording(operator).then((file) => file && this.send({ type: "saved", ...file }), this.fail);
    this.saveIfDue(controls.speed === 0);
    const cassette = this.factory.inDeckOf(operator)?.cassette;
    const lessonPage = tutor && { name: tutor.plan.name, lines: tutor.plan.lines };
    const pressed = this.engine.keyTrail.next() ?? operator.machine.keys.pressed;
    this.reporter.report(operator, controls.watching, { pressed, cassette, lesson: tutor?.lesson, lessonPage });
  }

  private requestPaint(): void {
    const { frames } = this.operator.machine.display;
    if (frames === this.paintedFrame || this.frameRequest !== 0) return;
    this.frameRequest = requestAnimationFrame(() => {
      const { display } = this.operator.machine;
      this.frameRequest = 0;
      this.paintedFrame = display.frames;
      this.painter.paint(display);
    });
  }
}
