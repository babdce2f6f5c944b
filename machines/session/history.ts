import type { Operator } from "../operator/operator.ts";
import { type Checkpoint, takeCheckpoint } from "./checkpoint.ts";

/** Something done to a machine. A replay does it again to another, so it must reach the machine only through `operator`. */
export type Input<Result = unknown> = (operator: Operator) => Result;

export interface LoggedInput {
  readonly tick: number;
  readonly input: Input;
}

/** Only ten minutes of rewriting most of a 128K's memory twice a second comes to this. */
const MOST_BYTES = 100 * 2 ** 20;
/** Only the first checkpoint has pictures. From any other, running for this long draws both frames afresh. */
const REDRAWING_SECONDS = 0.1;

/** A session's checkpoints, and the input since the oldest of them. */
export class History {
  private readonly checkpoints: Checkpoint[];
  private readonly log: LoggedInput[] = [];
  /** Inputs are numbered from the start of the session, and this many have been forgotten. */
  private forgotten = 0;
  private readonly start: number;
  private readonly redrawingTicks: number;

  constructor(operator: Operator) {
    const { clock, spec } = operator.machine;
    this.checkpoints = [takeCheckpoint(operator, 0, { withPixels: true })];
    this.start = clock.now;
    this.redrawingTicks = Math.round(REDRAWING_SECONDS * spec.ticksPerSecond);
  }

  get earliest(): number {
    const [{ tick }] = this.checkpoints;
    return tick === this.start ? tick : tick + this.redrawingTicks;
  }

  /** About how much memory it takes. */
  get bytes(): number {
    return this.checkpoints.reduce((sum, checkpoint) => sum + checkpoint.bytes, 0);
  }

  inputAt(number: number): LoggedInput | undefined {
    return this.log[number - this.forgotten];
  }

  /** The latest that is no later than `tick`, or else the oldest. */
  checkpointBefore(tick: number): Checkpoint {
    return this.checkpoints.findLast((checkpoint) => checkpoint.tick <= tick) ?? this.checkpoints[0];
  }

  /** The one from which a replay to `tick` gives that moment's pictures too. */
  checkpointToShow(tick: number): Checkpoint {
    return this.checkpointBefore(tick - this.redrawingTicks);
  }

  /** Whether the machine stood at its prompt, untouched, from this checkpoint to the next. */
  isIdleAfter(checkpoint: Checkpoint): boolean {
    const next = this.checkpoints.at(this.checkpoints.indexOf(checkpoint) + 1);
    return checkpoint.isIdle && next?.isIdle === true && next.inputs === checkpoint.inputs;
  }

  addInput(logged: LoggedInput): void {
    this.log.push(logged);
  }

  addCheckpoint(operator: Operator, inputs: number): void {
    const earlier = this.checkpointBefore(operator.machine.clock.now);
    this.checkpoints.splice(this.checkpoints.indexOf(earlier) + 1, 0, takeCheckpoint(operator, inputs, { earlier }));
  }

  /** Keeps what is needed to return to `tick`, as far as memory allows. */
  forgetBefore(tick: number): void {
    const { checkpoints } = this;
    const needed = this.checkpointToShow(tick);
    let { bytes } = this;
    while (checkpoints.length > 2 && (checkpoints[0].tick < needed.tick || bytes > MOST_BYTES)) {
      bytes -= checkpoints[0].bytes;
      checkpoints.shift();
    }
    this.log.splice(0, checkpoints[0].inputs - this.forgotten);
    this.forgotten = checkpoints[0].inputs;
  }

  /** Forgets all that came after a moment at which `inputs` had been given. */
  forgetAfter(tick: number, inputs: number): void {
    const { checkpoints } = this;
    const last = checkpoints.findLastIndex((checkpoint) => checkpoint.tick <= tick && checkpoint.inputs <= inputs);
    checkpoints.length = last + 1;
    this.log.length = inputs - this.forgotten;
  }
}
