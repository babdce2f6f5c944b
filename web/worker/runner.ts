import type { Operator } from "../../machines/operator/operator.ts";
import { describeStroke } from "../../machines/operator/stroke.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_NAMES } from "../../tapes/common/machine-id.ts";
import { AutosaveTimer } from "./autosave.ts";
import { Engine } from "./engine.ts";
import { Handiwork } from "./handiwork.ts";
import { History } from "./history.ts";
import { Painter } from "./painter.ts";
import { takeRecording } from "./recording.ts";
import { Reporter } from "./reporter.ts";
import type { Setup } from "./setup.ts";
import { SoundFeed } from "./sound-feed.ts";
import type { Controls, StationEvent } from "./status.ts";
import type { Tutor } from "./tutor.ts";

const TURN_MILLISECONDS = 8;
const REPORT_MILLISECONDS = 50;

/** Keeps a machine going: it runs it, paints it, tells the page about it, and remembers it. */
export class Runner {
  readonly sound = new SoundFeed();
  readonly history = new History();
  readonly handiwork = new Handiwork();
  readonly autosave = new AutosaveTimer();
  readonly painter: Painter;
  engine: Engine;
  tutor: Tutor | undefined = undefined;
  presses = 0;
  controls: Controls = { speed: 0, sound: false, fastLoading: true, watching: false };
  private readonly setup: Setup;
  private readonly send: (event: StationEvent) => void;
  private readonly reporter: Reporter;
  private timer: ReturnType<typeof setTimeout> | undefined = undefined;
  private frameRequest = 0;
  private paintedFrame = -1;
  private reportedAt = -Infinity;

  constructor(setup: Setup, canvas: OffscreenCanvas, send: (event: StationEvent) => void) {
    this.setup = setup;
    this.send = send;
    this.painter = new Painter(canvas);
    this.reporter = new Reporter(send);
    this.engine = this.engineFor(setup.switchOn());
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
    const typed = this.handiwork.in(operator.machine);
    this.setup
      .capture(operator, { standsAlone: false })
      .then((still) => this.send({ type: "autosave", still: { ...still, typed } }), this.complain);
  }

  /** Any other error is a fault of ours, and the page will give the worker up. */
  private readonly complain = (problem: unknown): void => {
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
      if (this.operator.busyWith === "loading") this.handiwork.startAgain();
      if (isRunning && !isHurrying) this.history.follow(this.operator);
      if (!isRunning || performance.now() - this.reportedAt >= REPORT_MILLISECONDS) this.report();
    } catch (problem) {
      this.complain(problem);
    }
    this.requestPaint();
    if (isRunning) this.turnAfter(isHurrying ? 0 : TURN_MILLISECONDS);
  }

  private report(): void {
    const { operator, tutor, controls } = this;
    this.reportedAt = performance.now();
    tutor?.look(this.presses);
    takeRecording(operator).then((file) => file && this.send({ type: "saved", ...file }), this.complain);
    this.saveIfDue(controls.speed === 0);
    const cassette = this.setup.inDeckOf(operator)?.cassette;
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
