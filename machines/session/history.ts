import type { Operator } from "../operator/operator.ts";
import { type Checkpoint, takeCheckpoint } from "./checkpoint.ts";

/** Something done to a machine. A replay does it again to another, so it must reach the machine only through `operator`. */
export type Input<Result = unknown> = (operator: Operator) => Result;

export interface LoggedInput {
  readonly tick: number;
  readonly input: Input;
}

/** Only a minute of the finest dithering comes near this. */
const MOST_BYTES = 100 * 2 ** 20;

/** A session's checkpoints, and the input since the oldest of them. */
export class History {
  private checkpoints: Checkpoint[];
  private readonly log: LoggedInput[] = [];
  /** Inputs are numbered from the start of the session, and this many have been forgotten. */
  private forgotten = 0;

  constructor(operator: Operator) {
    this.checkpoints = [takeCheckpoint(operator, 0)];
  }

  get earliest(): number {
    return this.checkpoints[0].tick;
  }

  inputAt(number: number): LoggedInput | undefined {
    return this.log[number - this.forgotten];
  }

  /** The latest that is no later than `tick`, or else the oldest. */
  checkpointBefore(tick: number): Checkpoint {
    return this.checkpoints.findLast((checkpoint) => checkpoint.tick <= tick) ?? this.checkpoints[0];
  }

  addInput(logged: LoggedInput): void {
    this.log.push(logged);
  }

  addCheckpoint(checkpoint: Checkpoint): void {
    this.checkpoints.splice(this.checkpoints.indexOf(this.checkpointBefore(checkpoint.tick)) + 1, 0, checkpoint);
  }

  /** Keeps what is needed to return to `tick`, as far as memory allows. */
  forgetBefore(tick: number): void {
    const { checkpoints } = this;
    let bytes = checkpoints.reduce((sum, checkpoint) => sum + checkpoint.bytes, 0);
    while (checkpoints.length > 1 && (checkpoints[1].tick <= tick || bytes > MOST_BYTES)) {
      bytes -= checkpoints[0].bytes;
      checkpoints.shift();
    }
    this.log.splice(0, checkpoints[0].inputs - this.forgotten);
    this.forgotten = checkpoints[0].inputs;
  }

  /** Forgets all that came after a moment at which `inputs` had been given. */
  forgetAfter(tick: number, inputs: number): void {
    this.checkpoints = this.checkpoints.filter((checkpoint) => checkpoint.tick <= tick && checkpoint.inputs <= inputs);
    this.log.length = inputs - this.forgotten;
  }
}
