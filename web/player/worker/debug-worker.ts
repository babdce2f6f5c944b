import { parseAddress } from "../../../machines/debugger/addresses.ts";
import { type Breakpoint, setBreakpoints, whyUnreachable } from "../../../machines/debugger/breakpoints.ts";
import { checkPagedIn } from "../../../machines/debugger/code-view.ts";
import { Debugger } from "../../../machines/debugger/debugger.ts";
import type { Search } from "../../../machines/debugger/searches.ts";
import type { Step } from "../../../machines/debugger/steps.ts";
import { stillPicture } from "../../../machines/debugger/still-picture.ts";
import type { Display } from "../../../machines/io/display.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import type { CodeReport, DebugReport, DebugWishes } from "../debug-protocol.ts";
import { reportBasic, reportCode } from "./debug-reports.ts";
import type { Debugging, Runner } from "./runner.ts";

const REPORT_MILLISECONDS = 250;
/** A search keeps the worker for this long at a time. Most are over in the first. */
const SEARCH_MILLISECONDS = 150;
const PROFILE_MILLISECONDS = 20;
/** A step that takes the machine longer than this goes on in real time, since it may want a key. */
const QUICK_STEP_SECONDS = 0.2;

/** The debugger's end in a machine's worker. A method that returns false has been refused, and the report says why. */
export class DebugWorker implements Debugging {
  private readonly runner: Runner;
  private readonly send: (report: DebugReport) => Promise<void>;
  private debug: Debugger;
  private wishes: DebugWishes = { half: "basic", wantsProfile: false, memoryFrom: "0" };
  private breakpoints: readonly Breakpoint[] = [];
  private stopsAtStart = false;
  private search: Search<void> | undefined = undefined;
  private arrival: (DebugReport["arrival"] & { readonly tick: number }) | undefined = undefined;
  private refusal: string | undefined = undefined;
  private code: CodeReport | undefined = undefined;
  private still: Display | undefined = undefined;
  private reportedAt = -Infinity;

  constructor(runner: Runner, send: (report: DebugReport) => Promise<void>) {
    this.runner = runner;
    this.send = send;
    this.debug = new Debugger(runner.timeline.session);
    runner.debugging?.close();
    runner.debugging = this;
  }

  // What the panel asks.

  show(wishes: DebugWishes): boolean {
    return this.attempt(() => {
      const { code, session } = this.debug;
      for (const field of ["codeFrom", "memoryFrom"] as const) {
        const written = wishes[field];
        if (written !== undefined && written !== this.wishes[field])
          checkPagedIn(session.machine, parseAddress(written, code.target));
      }
      this.wishes = wishes;
    });
  }

  /** Whether a breakpoint makes sense on this machine. */
  check(breakpoint: Breakpoint): boolean {
    return this.attempt(() => this.requireSense(breakpoint));
  }

  /** One that makes no sense here is kept, since it may on the next machine. */
  setBreakpoints(breakpoints: readonly Breakpoint[]): void {
    this.breakpoints = breakpoints;
    this.debug.breakpoints = breakpoints.filter((one) => refusalOf(() => this.requireSense(one)) === undefined);
    this.refresh();
  }

  /** While it is set, a new machine stops at the first statement that it runs. */
  stopAtStart(isWanted: boolean): void {
    this.stopsAtStart = isWanted;
  }

  /** Between BASIC's statements, if one ends soon. */
  stop(): void {
    this.move(() => {
      const { debug, wishes } = this;
      const wasBusy = debug.isStepping || this.runner.engine.isHalted;
      if (wishes.half === "basic" && debug.inspector.basic && !wasBusy) this.stepQuickly("statement", "in");
      debug.cancelStep();
      this.runner.halt();
    });
  }

  carryOn(): void {
    this.move(() => {
      this.debug.cancelStep();
      this.runner.carryOn();
    });
  }

  step(step: Step): void {
    this.move(() => {
      if (this.stepQuickly(this.wishes.half === "basic" ? "statement" : "instruction", step)) this.runner.halt();
      else this.runner.carryOn();
    });
  }

  stepBack(): void {
    const { rewinder } = this.debug;
    this.goBack(this.wishes.half === "basic" ? rewinder.toStatement(1) : rewinder.toInstruction());
  }

  runBack(): void {
    this.goBack(this.debug.rewinder.toBreakpoint(this.debug.breakpoints));
  }

  goToLastSet(name: string): void {
    this.goBack(this.searchForSetting(name));
  }

  goToLastWrite(address: string): void {
    this.goBack(this.debug.rewinder.toLastWrite(address));
  }

  goToPresent(): void {
    this.move(() => {
      const { session } = this.debug;
      session.returnTo(session.latest);
      this.runner.halt();
    });
  }

  setVariable(name: string, value: string): void {
    this.edit(() => this.debug.setVariable(name, value));
  }

  setRegister(name: string, digits: string): void {
    this.edit(() => this.debug.setRegister(name, hexNumber(digits)));
  }

  toggleFlag(name: string): void {
    this.edit(() => {
      const { code } = this.debug;
      const { register } = code.target.processor.flags;
      const bit = code.flags.find((flag) => flag.name === name)?.bit ?? 0;
      this.debug.setRegister(register, code.register(register).get() ^ bit);
    });
  }

  setMemory(address: string, bytes: string): void {
    this.edit(() =>
      this.debug.setMemory(
        hexNumber(address),
        bytes
          .trim()
          .split(/[\s,]+/)
          .map(hexNumber),
      ),
    );
  }

  close(): void {
    if (this.runner.debugging !== this) return;
    this.search = this.runner.debugging = undefined;
    this.debug.close();
    this.runner.carryOn();
  }

  // What the runner asks.

  followSession(): void {
    const { session } = this.runner.timeline;
    this.search = this.still = undefined;
    if (session === this.debug.session) return;
    this.debug.close();
    this.debug = new Debugger(session);
    this.refusal = this.arrival = undefined;
    // Another model may lack the bank, or the name.
    const { target } = this.debug.code;
    const { codeFrom = "0", memoryFrom } = this.wishes;
    if (refusalOf(() => [codeFrom, memoryFrom].map((written) => parseAddress(written, target))) !== undefined)
      this.wishes = { ...this.wishes, codeFrom: undefined, memoryFrom: "0" };
    this.setBreakpoints(this.breakpoints);
    if (this.stopsAtStart && this.debug.inspector.basic) this.debug.beginStep("statement", "in");
  }

  picture(): Display {
    return (this.still ??= stillPicture(this.runner.operator));
  }

  report(isStill: boolean): void {
    const { debug, wishes } = this;
    if (!this.runner.engine.isHalted) this.still = undefined;
    if (this.search === undefined && wishes.wantsProfile && this.extendProfile() && isStill) this.runner.refresh();
    if (!isStill && performance.now() - this.reportedAt < REPORT_MILLISECONDS) return;
    // The wait for the next begins once the page has shown this one, so that a slow page is not swamped.
    this.reportedAt = Infinity;
    const { now, earliest, latest, machine, operator } = debug.session;
    const { basic, whyNoBasic } = debug.inspector;
    if (!isStill) debug.hit = undefined;
    this.code = wishes.half === "code" ? reportCode(debug, wishes, this.code) : undefined;
    void this.send({
      state: this.search ? "searching" : isStill ? "stopped" : debug.isStepping ? "stepping" : "running",
      tick: now,
      secondsBack: (now - earliest) / machine.spec.ticksPerSecond,
      secondsAhead: (latest - now) / machine.spec.ticksPerSecond,
      hit: debug.hit,
      arrival: this.arrival?.tick === now ? this.arrival : undefined,
      error: operator.error,
      refusal: this.refusal,
      breakpointProblems: this.breakpoints.map((breakpoint) => this.problemWith(breakpoint)),
      whyNoBasic,
      basic: basic && reportBasic(debug, wishes, isStill),
      code: this.code,
    }).then(() => (this.reportedAt = Math.min(this.reportedAt, performance.now())));
  }

  private requireSense(breakpoint: Breakpoint): void {
    setBreakpoints(this.debug.inspector, [breakpoint], () => false)();
  }

  private problemWith(breakpoint: Breakpoint): string | undefined {
    const { inspector, breakpoints } = this.debug;
    if (!breakpoints.includes(breakpoint)) return refusalOf(() => this.requireSense(breakpoint));
    return inspector.basic?.statements.lines().length ? whyUnreachable(inspector, breakpoint) : undefined;
  }

  /** True if it has more to do. */
  private extendProfile(): boolean {
    const end = performance.now() + PROFILE_MILLISECONDS;
    while (this.debug.inspector.basic && this.debug.extendProfile()) if (performance.now() > end) return true;
    return false;
  }

  /** True if it arrived. */
  private stepQuickly(unit: "statement" | "instruction", step: Step): boolean {
    const { session } = this.debug;
    this.debug.beginStep(unit, step);
    session.machine.speaker.enabled = false;
    session.advance(QUICK_STEP_SECONDS);
    return session.machine.watchpoints.stopped;
  }

  private *searchForSetting(name: string): Search<void> {
    const { data, wasEdited } = yield* this.debug.rewinder.toLastSet(name);
    this.arrival = { name, data, wasEdited, tick: this.debug.session.now };
  }

  /** The machine stands still meanwhile. If there is no such moment, it goes on as it was. */
  private goBack(search: Search<void>): void {
    const { runner } = this;
    const wasHalted = runner.engine.isHalted;
    const searchOn = (): void => {
      const end = performance.now() + SEARCH_MILLISECONDS;
      let isOver = false;
      const isFine = this.attempt(() => {
        while (!isOver && performance.now() < end) isOver = search.next().done === true;
      });
      if (isFine && !isOver) return void setTimeout(() => this.search === search && searchOn());
      this.search = undefined;
      if (isFine || wasHalted) runner.halt();
      else runner.carryOn();
    };
    runner.halt();
    this.search = search;
    searchOn();
  }

  private edit(change: () => void): void {
    const { runner } = this;
    const wasInPast = runner.isInPast;
    if (!this.move(change)) return;
    if (wasInPast) runner.letGoOfKeys();
    runner.usage = "used";
    runner.autosave.touch();
  }

  /** Whatever moves the machine or changes it ends any search. */
  private move(work: () => void): boolean {
    this.search = this.still = undefined;
    return this.attempt(work);
  }

  private attempt(work: () => void): boolean {
    this.refusal = refusalOf(work);
    this.refresh();
    return this.refusal === undefined;
  }

  private refresh(): void {
    this.reportedAt = -Infinity;
    this.runner.refresh();
  }
}

function refusalOf(work: () => unknown): string | undefined {
  try {
    work();
    return undefined;
  } catch (problem) {
    if (problem instanceof InputError) return problem.message;
    throw problem;
  }
}

function hexNumber(written: string): number {
  const digits = written.trim().replace(/^(\$|&H?|#|0x)/i, "");
  if (!/^[\da-f]+$/i.test(digits)) throw new InputError(`"${written}" is not a number in hexadecimal, such as 3E`);
  return parseInt(digits, 16);
}
