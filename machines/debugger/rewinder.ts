import { InputError } from "../../tapes/common/input-error.ts";
import type { Session } from "../session/session.ts";
import { formatAddress, parseAddress } from "./addresses.ts";
import { type Breakpoint, setBreakpoints, watchAccess } from "./breakpoints.ts";
import type { Inspector } from "./inspector.ts";
import type { Place } from "./program-text.ts";
import { findInstruction, findLast, findSetting, findStatement, type Search } from "./searches.ts";
import type { StatementLog } from "./statement-log.ts";
import { locate, type Reference } from "./variables.ts";

/** Where a variable was last set. */
export interface Arrival {
  /** The statement, which has yet to run; or the one that was about to when the debugger changed the variable. */
  readonly statement: Place | undefined;
  /** The item that it will READ. */
  readonly data?: Place;
  readonly wasEdited?: boolean;
}

/** Takes a session back. If there is no such moment it throws an InputError, and the session stays where it is. */
export class Rewinder {
  private readonly session: Session;
  private readonly log: StatementLog;
  private readonly present: () => Inspector;
  private edits: readonly (Reference & { readonly tick: number })[] = [];

  constructor(session: Session, log: StatementLog, present: () => Inspector) {
    this.session = session;
    this.log = log;
    this.present = present;
  }

  noteEdit(reference: Reference): void {
    this.edits = [...this.edits, { ...reference, tick: this.session.now }];
  }

  forgetFuture(): void {
    this.edits = this.edits.filter(({ tick }) => tick <= this.session.now);
  }

  *toStatement(count: number): Search<void> {
    this.present().requireBasic();
    if (!Number.isInteger(count) || count < 1) throw new InputError("go back a whole number of statements, from 1 up");
    const found = yield* findStatement(this.session, this.log, count);
    if (found.count === 0) this.refuse("no statement was begun");
    if (found.count < count) this.refuse(`only ${found.count} statement${found.count > 1 ? "s were" : " was"} begun`);
    this.session.returnTo(found.tick);
  }

  *toInstruction(): Search<void> {
    const { session } = this;
    session.returnTo((yield* findInstruction(session, session.now)) ?? this.refuse("no instruction was run"));
  }

  *toBreakpoint(breakpoints: readonly Breakpoint[]): Search<void> {
    const { session } = this;
    if (breakpoints.length === 0) throw new InputError("there is no breakpoint to go back to");
    // An access that is met in the last instruction is where the machine already stands.
    const isByAccess = breakpoints.some(({ kind }) => ["read", "write", "port"].includes(kind));
    const before = isByAccess ? ((yield* findInstruction(session, session.now)) ?? session.now) : session.now;
    const onlyInBasic = breakpoints.every((breakpoint) => !("address" in breakpoint));
    // A variable may change just before a stretch, in a statement that ends within it.
    const options = { onlyInBasic, withRunUp: breakpoints.some(({ kind }) => kind === "variable") };
    const tick = yield* findLast(session, before, (copy, found) => setBreakpoints(copy, breakpoints, found), options);
    session.returnTo(tick ?? this.refuse("no breakpoint was met"));
  }

  *toLastWrite(address: number | string): Search<void> {
    const { session } = this;
    const place = parseAddress(address, this.present().code.target);
    const write = yield* findLast(session, session.now, (copy, found) => watchAccess(copy, "write", place, found));
    const tick = write === undefined ? undefined : yield* findInstruction(session, write);
    session.returnTo(tick ?? this.refuse(`nothing wrote to ${formatAddress(place)}`));
  }

  *toLastSet(name: string): Search<Arrival> {
    const { session } = this;
    const basic = this.present().requireBasic();
    const reference = basic.reference(name);
    if (locate(reference, basic.interpreter) === undefined) throw new InputError(`${name} has not been set yet`);
    const setting = yield* findSetting(session, this.present(), reference);
    const edit = this.edits.findLast((one) => one.tick <= session.now && overlaps(one, reference));
    if (edit !== undefined && edit.tick >= (setting?.tick ?? session.earliest)) {
      session.returnTo(edit.tick);
      return { statement: this.present().basic?.statement, wasEdited: true };
    }
    if (setting === undefined) this.refuse(`${name} was not set`);
    session.returnTo((yield* this.findSetter(name, setting.tick, setting.depth)) ?? this.refuse(`${name} was not set`));
    const { statement, text } = this.present().requireBasic();
    const isRead = statement?.text.startsWith("READ", statement.from) && setting.readPointer !== undefined;
    return { statement, data: isRead ? text.dataItemUpTo(setting.readPointer) : undefined };
  }

  /** An FN's own statements come between the start of a statement that calls it and the assignment. */
  private *findSetter(name: string, tick: number, depth: number): Search<number | undefined> {
    let isCommand = false;
    const watch = (copy: Inspector, found: () => void): void => {
      const { statements } = copy.requireBasic();
      statements.watchBoundaries((boundary) => {
        if (boundary !== null && statements.depth > depth) return;
        isCommand = boundary === null;
        found();
      });
    };
    const start = yield* findLast(this.session, tick + 1, watch);
    if (isCommand) throw new InputError(`${name} was last set by a direct command, and not by the program`);
    return start;
  }

  private refuse(what: string): never {
    const { now, earliest, machine } = this.session;
    const seconds = (now - earliest) / machine.spec.ticksPerSecond;
    throw new InputError(`${what} in the ${seconds.toFixed(seconds < 10 ? 1 : 0)} seconds that history goes back`);
  }
}

function overlaps(edit: Reference, { name, subscripts }: Reference): boolean {
  const isSame = String(edit.subscripts) === String(subscripts);
  return edit.name === name && (isSame || (subscripts?.length === 0 && edit.subscripts !== undefined));
}
