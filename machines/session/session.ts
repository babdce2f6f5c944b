import { InputError } from "../../tapes/common/input-error.ts";
import type { Machine } from "../machine.ts";
import type { Operator, Stopped } from "../operator/operator.ts";
import { runUntilIdle } from "../operator/run.ts";
import { restoreCheckpoint, takeCheckpoint } from "./checkpoint.ts";
import { History, type Input } from "./history.ts";

/** Returning to a moment replays at most this much. */
const CHECKPOINT_SECONDS = 0.5;

/**
 * Owns a machine that runs. All input goes through it and is logged, so it can return to any earlier instruction.
 * A moment is named by its tick, `machine.clock.now`.
 *
 *     const before = session.now;
 *     session.input((operator) => operator.enter("RUN"));
 *     session.run();
 *     session.returnTo(before);
 */
export class Session {
  /** How far back it can go. */
  historySeconds = 60;
  /** Going back builds a new operator and machine. Listeners and hooks are put on them here. */
  onReturn: ((operator: Operator) => void) | undefined = undefined;
  private current: Operator;
  private readonly history: History;
  /** How many of the logged inputs the present machine has had. */
  private inputsGiven = 0;
  private furthest: number;

  constructor(operator: Operator) {
    this.current = operator;
    this.history = new History(operator);
    this.furthest = this.now;
  }

  /** For looking. Whatever is done to it directly is missing from a replay. */
  get operator(): Operator {
    return this.current;
  }

  get machine(): Machine {
    return this.current.machine;
  }

  get now(): number {
    return this.machine.clock.now;
  }

  get earliest(): number {
    return this.history.earliest;
  }

  /** It is later than `now` after going back. Running on towards it gives the logged input again. */
  get latest(): number {
    return this.furthest;
  }

  /** Does something to the machine now: a key, a poke, a tape, a reset. What was gone back over is forgotten. */
  input<Result>(input: Input<Result>): Result {
    this.forgetFuture();
    this.history.addInput({ tick: this.now, input });
    this.inputsGiven++;
    try {
      return input(this.current);
    } finally {
      this.furthest = this.now;
    }
  }

  /** Makes the present the latest moment. */
  forgetFuture(): void {
    this.history.forgetAfter(this.now, this.inputsGiven);
    this.furthest = this.now;
  }

  /** As the operator's `run`. */
  run(seconds?: number, until?: () => boolean): Stopped {
    return runUntilIdle(this.current, (tick) => this.advanceTo(tick), seconds, until);
  }

  /** Runs for `seconds`, or to a breakpoint. */
  advance(seconds: number): void {
    this.advanceTo(this.now + this.ticksIn(seconds));
  }

  /** Runs to the end of the instruction that reaches `tick`, or to a breakpoint. */
  advanceTo(tick: number): void {
    const { current, history } = this;
    const spacing = this.ticksIn(CHECKPOINT_SECONDS);
    while (this.now < tick) {
      const checkpointDue = history.checkpointBefore(this.now).tick + spacing;
      const nextInput = history.inputAt(this.inputsGiven)?.tick ?? Infinity;
      const end = Math.min(tick, checkpointDue, nextInput);
      if (this.now < this.furthest) ignoreRefusal(() => current.advanceTo(Math.min(end, this.furthest)));
      else current.advanceTo(end);
      this.replayInputs();
      this.furthest = Math.max(this.furthest, this.now);
      if (this.now >= checkpointDue) this.checkpoint();
      if (current.machine.watchpoints.stopped) return;
    }
  }

  /** Goes to the end of the instruction that reached `tick`, or as near as it can, with the input given by then. */
  returnTo(tick: number): void {
    const checkpoint = this.history.checkpointBefore(tick);
    this.current = restoreCheckpoint(checkpoint, this.machine);
    this.inputsGiven = checkpoint.inputs;
    this.replayInputs();
    this.advanceTo(Math.min(tick, this.furthest));
    this.machine.watchpoints.resumeAt = this.now;
    this.onReturn?.(this.current);
  }

  private replayInputs(): void {
    for (;;) {
      const logged = this.history.inputAt(this.inputsGiven);
      if (logged === undefined || logged.tick > this.now) return;
      this.inputsGiven++;
      ignoreRefusal(() => logged.input(this.current));
    }
  }

  private checkpoint(): void {
    const { history } = this;
    if (history.checkpointBefore(this.now).tick === this.now) return;
    history.addCheckpoint(takeCheckpoint(this.current, this.inputsGiven));
    if (this.now === this.furthest) history.forgetBefore(this.now - this.ticksIn(this.historySeconds));
  }

  private ticksIn(seconds: number): number {
    return seconds * this.machine.spec.ticksPerSecond;
  }
}

/** The user heard of it the first time round. */
function ignoreRefusal(work: () => unknown): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}
