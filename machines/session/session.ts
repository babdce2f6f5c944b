import type { Machine } from "../machine.ts";
import type { Operator, Stopped } from "../operator/operator.ts";
import { runUntilIdle } from "../operator/run.ts";
import { type Checkpoint, restoreCheckpoint } from "./checkpoint.ts";
import { History, type Input } from "./history.ts";
import { Playback } from "./playback.ts";

/** Returning to a moment replays about this much at most. */
const CHECKPOINT_SECONDS = 0.5;

export interface SessionListener {
  /** The session has a new machine. */
  returned(): void;
  /** What came after the present has been forgotten. */
  forgotFuture(): void;
}

/** Part of a session's history. */
export interface Stretch {
  readonly from: number;
  /** BASIC stood at its prompt throughout. */
  readonly isIdle: boolean;
  /** Runs a copy through it, on which `watch` has set hooks that do not stop. The copy may start earlier. */
  replay(watch: (machine: Machine) => void, options?: { withRunUp?: boolean }): void;
}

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
  historySeconds = 600;
  /** Going back builds a new operator and machine. Listeners and hooks are put on them here. */
  onReturn: ((operator: Operator) => void) | undefined = undefined;
  private playback: Playback;
  private readonly history: History;
  private readonly listeners = new Set<SessionListener>();
  private furthest: number;

  constructor(operator: Operator) {
    this.history = new History(operator);
    this.playback = new Playback(this.history, operator, 0);
    this.furthest = this.now;
  }

  /** For looking. Whatever is done to it directly is missing from a replay. */
  get operator(): Operator {
    return this.playback.operator;
  }

  get machine(): Machine {
    return this.operator.machine;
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
    this.playback.inputsGiven++;
    try {
      return input(this.operator);
    } finally {
      this.furthest = this.now;
    }
  }

  /** Makes the present the latest moment. */
  forgetFuture(): void {
    this.history.forgetAfter(this.now, this.inputsGiven);
    this.furthest = this.now;
    for (const listener of this.listeners) listener.forgotFuture();
  }

  /** As the operator's `run`. */
  run(seconds?: number, until?: () => boolean): Stopped {
    return runUntilIdle(this.operator, (tick) => this.advanceTo(tick), seconds, until);
  }

  /** Runs for `seconds`, or to a breakpoint. */
  advance(seconds: number): void {
    this.advanceTo(this.now + this.ticksIn(seconds));
  }

  /** Runs to the end of the instruction that reaches `tick`, or to a breakpoint. */
  advanceTo(tick: number): void {
    const { playback, history } = this;
    const spacing = this.ticksIn(CHECKPOINT_SECONDS);
    while (this.now < tick) {
      const checkpointDue = history.checkpointBefore(this.now).tick + spacing;
      const end = Math.min(tick, checkpointDue);
      if (this.now < this.furthest) playback.replayTo(Math.min(end, this.furthest));
      else playback.operator.advanceTo(end);
      this.furthest = Math.max(this.furthest, this.now);
      if (this.now >= checkpointDue) this.checkpoint();
      if (this.machine.watchpoints.stopped) return;
    }
  }

  /** Goes to the end of the instruction that reached `tick`, or as near as it can, with the input given by then. */
  returnTo(tick: number): void {
    const goal = Math.min(Math.max(tick, this.earliest), this.furthest);
    this.playback = this.playbackFrom(this.history.checkpointToShow(goal));
    this.playback.replayTo(goal);
    this.machine.watchpoints.resumeAt = this.now;
    for (const listener of this.listeners) listener.returned();
    this.onReturn?.(this.operator);
  }

  /** Returns the way to stop listening. */
  listen(listener: SessionListener): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** History up to `tick`, the latest part first. */
  *stretchesBefore(tick: number): Generator<Stretch> {
    const { history } = this;
    for (let end = tick; end > this.earliest;) {
      const [checkpoint, to] = [history.checkpointBefore(end - 1), end];
      end = Math.max(checkpoint.tick, this.earliest);
      const replay: Stretch["replay"] = (watch, { withRunUp = false } = {}) => {
        const playback = this.playbackFrom(withRunUp ? history.checkpointBefore(checkpoint.tick - 1) : checkpoint);
        const { machine } = playback.operator;
        machine.display.enabled = machine.speaker.enabled = false;
        watch(machine);
        playback.replayTo(to);
      };
      yield { from: end, isIdle: history.isIdleAfter(checkpoint), replay };
    }
  }

  private get inputsGiven(): number {
    return this.playback.inputsGiven;
  }

  private playbackFrom(checkpoint: Checkpoint): Playback {
    return new Playback(this.history, restoreCheckpoint(checkpoint, this.machine), checkpoint.inputs);
  }

  private checkpoint(): void {
    const { history } = this;
    if (history.checkpointBefore(this.now).tick === this.now) return;
    history.addCheckpoint(this.operator, this.inputsGiven);
    if (this.now === this.furthest) history.forgetBefore(this.now - this.ticksIn(this.historySeconds));
  }

  private ticksIn(seconds: number): number {
    return seconds * this.machine.spec.ticksPerSecond;
  }
}
