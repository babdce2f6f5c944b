import { InputError } from "../../tapes/common/input-error.ts";
import type { Operator } from "../operator/operator.ts";
import type { History } from "./history.ts";

/** A machine at some point of a history. It is given each logged input when it comes to it. */
export class Playback {
  readonly operator: Operator;
  /** How many of the logged inputs it has had. */
  inputsGiven: number;
  private readonly history: History;

  constructor(history: History, operator: Operator, inputsGiven: number) {
    this.history = history;
    this.operator = operator;
    this.inputsGiven = inputsGiven;
  }

  get now(): number {
    return this.operator.machine.clock.now;
  }

  /** Goes over old ground to `tick`, or to a breakpoint. */
  replayTo(tick: number): void {
    const { operator } = this;
    this.giveDueInputs();
    while (this.now < tick) {
      const nextInput = this.history.inputAt(this.inputsGiven)?.tick ?? Infinity;
      ignoreRefusal(() => operator.advanceTo(Math.min(tick, nextInput)));
      this.giveDueInputs();
      if (operator.machine.watchpoints.stopped) return;
    }
  }

  private giveDueInputs(): void {
    for (;;) {
      const logged = this.history.inputAt(this.inputsGiven);
      if (logged === undefined || logged.tick > this.now) return;
      this.inputsGiven++;
      ignoreRefusal(() => logged.input(this.operator));
    }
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
