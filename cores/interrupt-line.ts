import { NEVER } from "./clock.ts";
import type { State } from "./state.ts";

/** One chip's pin on an interrupt line. `at` is the tick on which the pin changed, which may be in the past. */
export type InterruptPin = (asserted: boolean, at: number) => void;

/** When one source last asserted the line, and the time before. An interval includes its start and not its end. */
class Source {
  from = NEVER;
  until = 0;
  earlierFrom = NEVER;
  earlierUntil = 0;

  serialise(state: State): void {
    this.from = state.time("from", this.from);
    this.until = state.time("until", this.until);
    this.earlierFrom = state.time("earlierFrom", this.earlierFrom);
    this.earlierUntil = state.time("earlierUntil", this.earlierUntil);
  }
}

/**
 * A wired-OR interrupt line with a short memory. Chips report late, and CPUs ask only between instructions, yet
 * the CPU must see the line as it stood on the cycle on which it polls.
 */
export class InterruptLine {
  /** No source is asserted from this tick on. It lets a CPU dismiss a quiet line with one comparison. */
  quietFrom = 0;
  /** When the line last went from idle to asserted, until an edge-triggered input takes that edge. */
  edgeAt = NEVER;
  private readonly sources: Source[] = [];

  connect(): InterruptPin {
    const source = new Source();
    this.sources.push(source);
    return (asserted, at) => this.drive(source, asserted, at);
  }

  assertedAt(tick: number): boolean {
    if (tick >= this.quietFrom) return false;
    for (let index = 0; index < this.sources.length; index++) {
      const source = this.sources[index];
      if (tick >= source.from ? tick < source.until : tick >= source.earlierFrom && tick < source.earlierUntil) {
        return true;
      }
    }
    return false;
  }

  /** For NMI inputs: whether the line had risen by `tick`. Each edge is reported once. */
  takeEdge(tick: number): boolean {
    if (tick < this.edgeAt) return false;
    this.edgeAt = NEVER;
    return true;
  }

  serialise(state: State): void {
    this.quietFrom = state.time("quietFrom", this.quietFrom);
    this.edgeAt = state.time("edgeAt", this.edgeAt);
    this.sources.forEach((source, index) => state.part(`source${index}`, source));
  }

  private drive(source: Source, asserted: boolean, at: number): void {
    if (asserted === (source.until === NEVER)) return;
    if (asserted) {
      if (at < this.edgeAt && !this.assertedAt(at)) this.edgeAt = at;
      source.earlierFrom = source.from;
      source.earlierUntil = source.until;
      source.from = at;
    }
    source.until = asserted ? NEVER : at;
    const { sources } = this;
    let quietFrom = 0;
    for (let index = 0; index < sources.length; index++) {
      if (sources[index].until > quietFrom) quietFrom = sources[index].until;
    }
    this.quietFrom = quietFrom;
  }
}
