// Looking for a moment in a session's past. Each search replays copies, and leaves the session where it is.
import type { Machine } from "../machine.ts";
import type { Session } from "../session/session.ts";
import { Inspector } from "./inspector.ts";
import type { StatementLog } from "./statement-log.ts";
import { NO_STATEMENT } from "./target.ts";
import { isSameSample, type Reference, type Sample, VariableSampler } from "./variables.ts";

/** It pauses after each half second of history, so that a host can show progress or give up. */
export type Search<Found> = Generator<void, Found>;

export function finishSearch<Found>(search: Search<Found>): Found {
  for (;;) {
    const { done, value } = search.next();
    if (done) return value;
  }
}

/** The last tick before `before` on which `found` is called by the hooks that `watch` sets. */
export function* findLast(
  session: Session,
  before: number,
  watch: (inspector: Inspector, found: () => false) => unknown,
  { onlyInBasic = false, withRunUp = false } = {},
): Search<number | undefined> {
  for (const stretch of session.stretchesBefore(before)) {
    if (onlyInBasic && stretch.isIdle) continue;
    let last = -1;
    const watchCopy = (machine: Machine): unknown =>
      watch(new Inspector(machine), () => {
        last = machine.clock.now;
        return false;
      });
    stretch.replay(watchCopy, { withRunUp });
    if (last >= stretch.from) return last;
    yield;
  }
  return undefined;
}

export function findInstruction(session: Session, before: number): Search<number | undefined> {
  return findLast(session, before, ({ machine }, found) => machine.watchpoints.breakEverywhere(found));
}

/** The start of the `count`th statement before now, or of the earliest that there is; and how many back that is. */
export function* findStatement(
  session: Session,
  log: StatementLog,
  count: number,
): Search<{ tick: number; count: number }> {
  const found = { tick: session.now, count: 0 };
  let seenFrom = session.now;
  do {
    for (const { tick, address } of log.before(seenFrom)) {
      if (tick < session.earliest) return found;
      seenFrom = tick;
      if (address === NO_STATEMENT) continue;
      found.tick = tick;
      if (++found.count === count) return found;
    }
    yield;
  } while (log.extend());
  return found;
}

/** A moment in the statement that set a variable. */
export interface Setting {
  readonly tick: number;
  /** No statement inside more calls than this can be that one. */
  readonly depth: number;
  readonly readPointer?: number;
}

/**
 * A variable is set when a value is stored in it, even the one that it had, or when it is found to have changed. It
 * is looked at only from the ROM's hooks, since at other moments BASIC may be in the middle of moving it.
 */
export function* findSetting(session: Session, present: Inspector, reference: Reference): Search<Setting | undefined> {
  let later = new VariableSampler(reference, present.requireBasic().interpreter).sample();
  for (const stretch of session.stretchesBefore(session.now)) {
    if (stretch.isIdle) continue;
    const follower = new SettingFollower();
    stretch.replay((machine) => follower.follow(new Inspector(machine), reference));
    follower.compare(later);
    if (follower.setting !== undefined) return follower.setting;
    if (follower.first !== undefined) later = follower.first.sample;
    yield;
  }
  return undefined;
}

class SettingFollower {
  setting: Setting | undefined = undefined;
  first: { readonly sample: Sample } | undefined = undefined;
  private latest: { readonly sample: Sample; readonly moment: Setting } | undefined = undefined;

  follow(inspector: Inspector, reference: Reference): void {
    const { interpreter, statements } = inspector.requireBasic();
    const { clock } = inspector.machine;
    const sampler = new VariableSampler(reference, interpreter);
    statements.watchBoundaries(() => this.note(sampler.sample(), { tick: clock.now, depth: Infinity }));
    statements.watchAssignments((destination) => {
      const sample = sampler.sample();
      const isOurs = sampler.noteAssignment(destination);
      const depth = isOurs ? statements.depth : Infinity;
      const moment = { tick: clock.now, depth, readPointer: interpreter.readPointer() };
      this.note(sample, moment);
      if (isOurs) this.setting = moment;
    });
  }

  /** A change is put down to what was last seen to happen. */
  compare(sample: Sample): void {
    if (this.latest !== undefined && !isSameSample(this.latest.sample, sample)) this.setting = this.latest.moment;
  }

  private note(sample: Sample, moment: Setting): void {
    this.compare(sample);
    this.first ??= { sample };
    this.latest = { sample, moment };
  }
}
