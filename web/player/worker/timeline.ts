import type { Operator } from "../../../machines/operator/operator.ts";
import { Session } from "../../../machines/session/session.ts";
import type { ProgramName } from "../protocol.ts";

const MOST_SECONDS = 60;
const MOST_SESSIONS = 10;
/** The steps of the page's slider. */
const STEP_SECONDS = 0.5;

interface Entry {
  readonly session: Session;
  readonly program: ProgramName | undefined;
  /** The tick on which something else took that program's place. */
  programEnd: number;
}

const secondsIn = ({ session: { earliest, latest, machine } }: Entry): number =>
  (latest - earliest) / machine.spec.ticksPerSecond;

/** A player's last minute. Each machine that it was given has a session, and going back passes from one to another. */
export class Timeline {
  private entries: Entry[] = [];
  private current: Entry;

  constructor(operator: Operator) {
    this.current = this.add(operator);
  }

  get session(): Session {
    return this.current.session;
  }

  get program(): ProgramName | undefined {
    return this.session.now < this.current.programEnd ? this.current.program : undefined;
  }

  /** How far back it can go. */
  get seconds(): number {
    const total = this.entries.reduce((sum, entry) => sum + secondsIn(entry), 0);
    return Math.min(MOST_SECONDS, Math.floor(total / STEP_SECONDS) * STEP_SECONDS);
  }

  /** Carries on with another machine. */
  begin(operator: Operator, program?: ProgramName): void {
    this.forgetFuture();
    this.current = this.add(operator, program);
  }

  endProgram(): void {
    this.current.programEnd = Math.min(this.current.programEnd, this.session.now);
  }

  /** Counts from the latest moment, which is not forgotten until `forgetFuture`. */
  goBack(seconds: number): void {
    const { entries } = this;
    let at = entries.length - 1;
    let left = Math.min(seconds, MOST_SECONDS);
    while (at > 0 && left > secondsIn(entries[at])) left -= secondsIn(entries[at--]);
    this.current = entries[at];
    const { session } = this;
    session.returnTo(session.latest - Math.round(left * session.machine.spec.ticksPerSecond));
  }

  forgetFuture(): void {
    this.entries.length = this.entries.indexOf(this.current) + 1;
    if (this.program !== undefined) this.current.programEnd = Infinity;
    this.session.forgetFuture();
  }

  /** Lets go of the sessions that ended more than a minute ago. */
  prune(): void {
    const isOutOfReach = (): boolean =>
      this.entries.slice(1).reduce((sum, entry) => sum + secondsIn(entry), 0) >= MOST_SECONDS;
    while (this.entries[0] !== this.current && (this.entries.length > MOST_SESSIONS || isOutOfReach()))
      this.entries.shift();
  }

  private add(operator: Operator, program?: ProgramName): Entry {
    // A person is there to answer "scroll?".
    operator.answersRom = false;
    const entry = { session: new Session(operator), program, programEnd: Infinity };
    this.entries.push(entry);
    return entry;
  }
}
