import type { Clock } from "./clock.ts";

/** Takes a hook away again. */
export type RemoveHook = () => void;

interface Hook {
  readonly kind: typeof WATCH | typeof BREAK;
  /** It is passed over unless this bank is paged in at its address. */
  readonly bank: string | undefined;
  readonly call: () => unknown;
}

const WATCH = 1;
const BREAK = 2;
const NO_HOOKS: readonly Hook[] = [];

/** Addresses at which someone wants to know that an instruction is about to run. Hooks take no emulated time. */
export class Watchpoints {
  /** Non-zero at each address that has a hook. A CPU tests this before each opcode fetch, and then calls `reached`. */
  readonly marks = new Uint8Array(0x10000);
  /** A breakpoint ended the last run. */
  stopped = false;
  /** Breakpoints let the instruction at this tick pass, so that a run can go on from where it stopped. */
  resumeAt = -1;
  private readonly hooks = new Map<number, readonly Hook[]>();
  private readonly bankAt: (address: number) => string | undefined;

  constructor(bankAt: (address: number) => string | undefined = () => undefined) {
    this.bankAt = bankAt;
  }

  add(address: number, watcher: () => void, bank?: string): RemoveHook {
    return this.addHook(address, { kind: WATCH, bank, call: watcher });
  }

  /** If `shouldStop` says so, the run ends before the instruction, and before any watcher hears of it. */
  addBreakpoint(address: number, shouldStop: () => boolean = () => true, bank?: string): RemoveHook {
    return this.addHook(address, { kind: BREAK, bank, call: shouldStop });
  }

  /** True if the CPU must stop, with the instruction not begun. */
  reached(address: number, clock: Clock): boolean {
    if ((this.marks[address] & BREAK) !== 0 && clock.now !== this.resumeAt && this.callHooks(address, BREAK)) {
      this.stopped = true;
      this.resumeAt = clock.now;
      clock.stopAt(clock.now);
      return true;
    }
    this.callHooks(address, WATCH);
    return false;
  }

  /** Whether any of them answered true. */
  private callHooks(address: number, wanted: Hook["kind"]): boolean {
    let answered = false;
    for (const { kind, bank, call } of this.hooks.get(address) ?? NO_HOOKS) {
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
    this.marks[address] = hooks.reduce((mark, { kind }) => mark | kind, 0);
  }
}
