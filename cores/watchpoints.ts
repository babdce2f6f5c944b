import { PAGE_SIZE } from "./bus.ts";
import type { Clock } from "./clock.ts";

/** Takes a hook away again. */
export type RemoveHook = () => void;

export type Access = "read" | "write";

interface Hook {
  readonly kind: typeof WATCH | typeof BREAK;
  /** It is passed over unless this bank is paged in at its address. */
  readonly bank: string | undefined;
  readonly call: () => unknown;
}

const WATCH = 1;
const BREAK = 2;
/** A mark that every address has while instructions are being followed one by one. */
const FOLLOWED = 4;
const NO_HOOKS: readonly Hook[] = [];

let editions = 0;

/** Addresses at which someone wants to know that an instruction is about to run. Hooks take no emulated time. */
export class Watchpoints {
  /** Non-zero at each address that has a hook. A CPU tests this before each opcode fetch, and then calls `reached`. */
  readonly marks = new Uint8Array(0x10000);
  /**
   * For each address, how much of its page is cut off by marks: in the low byte, the addresses up to the last mark
   * before it, and in the high byte, those from the next mark on.
   */
  readonly margins = new Uint16Array(0x10000);
  /** It changes with the marks, and no other machine's have had the same. */
  edition = ++editions;
  /** A breakpoint ended the last run. */
  stopped = false;
  /** Breakpoints let the instruction at this tick pass, so that a run can go on from where it stopped. */
  resumeAt = -1;
  /** Hears of each of a Z80's port cycles, once it is over. */
  onPort: ((access: Access, port: number) => void) | undefined = undefined;
  private followers: readonly (() => boolean)[] = [];
  private readonly clock: Clock;
  private portWatchers: readonly ((port: number) => void)[] = [];
  private readonly interruptWatchers: ((from: number) => void)[] = [];
  private readonly hooks = new Map<number, readonly Hook[]>();
  private readonly bankAt: (address: number) => string | undefined;

  constructor(clock: Clock, bankAt: (address: number) => string | undefined = () => undefined) {
    this.clock = clock;
    this.bankAt = bankAt;
  }

  add(address: number, watcher: () => void, bank?: string): RemoveHook {
    return this.addHook(address, { kind: WATCH, bank, call: watcher });
  }

  /** If `shouldStop` says so, the run ends before the instruction, and before any watcher hears of it. */
  addBreakpoint(address: number, shouldStop: () => boolean = () => true, bank?: string): RemoveHook {
    return this.addHook(address, { kind: BREAK, bank, call: shouldStop });
  }

  /** A breakpoint on every instruction, which slows the CPU severalfold. */
  breakEverywhere(shouldStop: () => boolean): RemoveHook {
    this.setFollowers([...this.followers, shouldStop]);
    return () => this.setFollowers(this.followers.filter((other) => other !== shouldStop));
  }

  /** `watcher` is given the whole of the port's address. */
  watchPorts(watcher: (port: number) => void): RemoveHook {
    const setWatchers = (watchers: readonly ((port: number) => void)[]): void => {
      this.portWatchers = watchers;
      this.onPort = watchers.length === 0 ? undefined : (_, port) => watchers.forEach((one) => one(port));
    };
    setWatchers([...this.portWatchers, watcher]);
    return () => setWatchers(this.portWatchers.filter((other) => other !== watcher));
  }

  /** `watcher` is told where a 6502 was, once it has entered an interrupt's handler. It costs less than a hook there. */
  watchInterrupts(watcher: (from: number) => void): void {
    this.interruptWatchers.push(watcher);
  }

  interrupted(from: number): void {
    const { interruptWatchers } = this;
    for (let index = 0; index < interruptWatchers.length; index++) interruptWatchers[index](from);
  }

  /** Ends the run. In mid-instruction, that instruction is finished first. */
  stop(): void {
    this.stopped = true;
    this.clock.stopAt(this.clock.now);
  }

  /** True if the CPU must stop, with the instruction not begun. */
  reached(address: number): boolean {
    const { now } = this.clock;
    const mark = this.marks[address];
    if (mark !== WATCH && now !== this.resumeAt && this.shouldStop(address, mark)) {
      this.resumeAt = now;
      this.stop();
      return true;
    }
    if ((mark & WATCH) !== 0) this.callHooks(address, WATCH);
    return false;
  }

  private shouldStop(address: number, mark: number): boolean {
    let answered = (mark & BREAK) !== 0 && this.callHooks(address, BREAK);
    for (const follower of this.followers) if (follower()) answered = true;
    return answered;
  }

  /** Whether any of them answered true. */
  private callHooks(address: number, wanted: Hook["kind"]): boolean {
    let answered = false;
    const hooks = this.hooks.get(address) ?? NO_HOOKS;
    for (let index = 0; index < hooks.length; index++) {
      const { kind, bank, call } = hooks[index];
      if (kind === wanted && (bank === undefined || bank === this.bankAt(address)) && call() === true) answered = true;
    }
    return answered;
  }

  private addHook(address: number, hook: Hook): RemoveHook {
    const present = (): readonly Hook[] => this.hooks.get(address) ?? NO_HOOKS;
    this.setHooks(address, [...present(), hook]);
    return () =>
      this.setHooks(
        address,
        present().filter((other) => other !== hook),
      );
  }

  private setHooks(address: number, hooks: readonly Hook[]): void {
    this.hooks.set(address, hooks);
    this.marks[address] = hooks.reduce((mark, { kind }) => mark | kind, this.marks[address] & FOLLOWED);
    this.notePage(address >> 8);
  }

  private setFollowers(followers: readonly (() => boolean)[]): void {
    const { marks } = this;
    const followed = followers.length > 0 ? FOLLOWED : 0;
    this.followers = followers;
    for (let address = 0; address < marks.length; address++) marks[address] = (marks[address] & ~FOLLOWED) | followed;
    for (let page = 0; page < marks.length / PAGE_SIZE; page++) this.notePage(page);
  }

  private notePage(page: number): void {
    this.edition = ++editions;
    const { margins, marks } = this;
    const start = page << 8;
    for (let low = 0, below = 0; low < PAGE_SIZE; low++) {
      margins[start + low] = below;
      if (marks[start + low] !== 0) below = low + 1;
    }
    for (let low = PAGE_SIZE - 1, above = 0; low >= 0; low--) {
      margins[start + low] |= above << 8;
      if (marks[start + low] !== 0) above = PAGE_SIZE - low;
    }
  }
}
