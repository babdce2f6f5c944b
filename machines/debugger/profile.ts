import type { LogEntry, StatementLog } from "./statement-log.ts";
import { NO_STATEMENT } from "./target.ts";

export interface LineProfile {
  readonly line: number;
  /** How often its first statement ran. */
  readonly runs: number;
  readonly seconds: number;
}

interface Tally {
  firstAddress: number;
  runs: number;
  ticks: number;
}

/** Which lines have run since the program was last started, and for how long. It adds up only what is new. */
export class Profiler {
  private readonly log: StatementLog;
  private readonly tallies = new Map<number, Tally>();
  private revision = -1;
  private upTo = 0;
  private last: LogEntry | undefined = undefined;

  constructor(log: StatementLog) {
    this.log = log;
  }

  lines(now: number, ticksPerSecond: number): LineProfile[] {
    this.addUpTo(now);
    const { last } = this;
    const running = last !== undefined && last.address !== NO_STATEMENT ? last : undefined;
    return Array.from(this.tallies, ([line, { runs, ticks }]) => {
      const unfinished = line === running?.line ? now - running.tick : 0;
      return { line, runs, seconds: (ticks + unfinished) / ticksPerSecond };
    }).sort((one, other) => one.line - other.line);
  }

  private addUpTo(now: number): void {
    if (now < this.upTo || this.revision !== this.log.revision) {
      this.tallies.clear();
      [this.revision, this.upTo, this.last] = [this.log.revision, 0, undefined];
    }
    this.log.forEachBetween(this.upTo, now, (entry) => this.add(entry));
    this.upTo = now;
  }

  private add(entry: LogEntry): void {
    const { last, tallies } = this;
    const { tick, address, line } = entry;
    this.last = entry;
    const previous = last?.address === NO_STATEMENT ? undefined : last && tallies.get(last.line);
    if (previous !== undefined && last !== undefined) previous.ticks += tick - last.tick;
    if (address === NO_STATEMENT) return;
    if (last?.address === NO_STATEMENT) tallies.clear();
    const tally = tallies.get(line) ?? { firstAddress: address, runs: 0, ticks: 0 };
    tallies.set(line, tally);
    if (address < tally.firstAddress) [tally.firstAddress, tally.runs] = [address, 0];
    if (address === tally.firstAddress) tally.runs++;
  }
}
