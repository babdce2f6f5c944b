import type { RemoveHook } from "../../cores/watchpoints.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { Stopped } from "../operator/run.ts";
import type { Value } from "../operator/stored-variable.ts";
import { copyMachine } from "../session/checkpoint.ts";
import type { Session } from "../session/session.ts";
import { formatAddress, parseAddress } from "./addresses.ts";
import type { BasicView } from "./basic-view.ts";
import { type Breakpoint, setBreakpoints } from "./breakpoints.ts";
import { checkPagedIn, type CodeView } from "./code-view.ts";
import { Inspector } from "./inspector.ts";
import { type LineProfile, Profiler } from "./profile.ts";
import type { Place } from "./program-text.ts";
import { type Arrival, Rewinder } from "./rewinder.ts";
import { finishSearch } from "./searches.ts";
import { StatementLog } from "./statement-log.ts";
import { type Step, stepInstruction, type Stepper, stepStatement } from "./steps.ts";
import { NO_STATEMENT } from "./target.ts";

const NO_HOOK: RemoveHook = () => {};

/**
 * Stops, steps and goes back through a session, in BASIC and in machine code. Only its three `set` methods change
 * what the machine does. Whatever makes no sense throws an InputError.
 *
 *     const debug = new Debugger(session);
 *     debug.breakpoints = [{ kind: "line", line: 40, condition: "I=3" }];
 *     debug.run();
 *     debug.goToLastSet("D");
 */
export class Debugger {
  readonly session: Session;
  /** The ways back, for a host that must not be kept waiting by a long search. */
  readonly rewinder: Rewinder;
  /** The breakpoint that ended the last run, if one did. */
  hit: Breakpoint | undefined = undefined;
  private present: Inspector;
  private wanted: readonly Breakpoint[] = [];
  private readonly log: StatementLog;
  private readonly profiler: Profiler;
  private removeBreakpoints = NO_HOOK;
  private removeStep = NO_HOOK;
  private removeLog: RemoveHook;
  private readonly stopListening: RemoveHook;

  constructor(session: Session) {
    this.session = session;
    this.present = new Inspector(session.machine);
    this.log = new StatementLog(session);
    this.removeLog = this.log.follow(this.present);
    this.profiler = new Profiler(this.log);
    this.rewinder = new Rewinder(session, this.log, () => this.present);
    this.stopListening = session.listen({
      returned: () => this.followNewMachine(),
      forgotFuture: () => {
        this.log.forgetFuture();
        this.rewinder.forgetFuture();
      },
    });
  }

  /** Like `basic` and `code`, it is another after each move back. */
  get inspector(): Inspector {
    return this.present;
  }

  get basic(): BasicView {
    return this.present.requireBasic();
  }

  get code(): CodeView {
    return this.present.code;
  }

  get breakpoints(): readonly Breakpoint[] {
    return this.wanted;
  }

  set breakpoints(breakpoints: readonly Breakpoint[]) {
    const remove = setBreakpoints(this.present, breakpoints, (breakpoint) => this.noteHit(breakpoint));
    this.removeBreakpoints();
    this.removeBreakpoints = remove;
    this.wanted = [...breakpoints];
  }

  /** The statement that has begun and not ended, if the debugger saw it begin. */
  get statementUnderWay(): Place | undefined {
    const [last] = this.log.before(this.session.now);
    return last === undefined || last.address === NO_STATEMENT ? undefined : this.basic.text.statementAt(last.address);
  }

  /** A step has been begun, and has yet to arrive. */
  get isStepping(): boolean {
    return this.removeStep !== NO_HOOK;
  }

  /** As the session's `run`. */
  run(seconds?: number): Stopped {
    this.hit = undefined;
    const stopped = this.session.run(seconds);
    this.cancelStep();
    return stopped;
  }

  /** "break" if it arrived, or met a breakpoint on the way. */
  step(step: Step = "in", seconds?: number): Stopped {
    this.beginStep("statement", step);
    return this.run(seconds);
  }

  stepInstruction(step: Step = "in", seconds?: number): Stopped {
    this.beginStep("instruction", step);
    return this.run(seconds);
  }

  /** For a host that advances the session itself, which then stops when the step is done. */
  beginStep(unit: "statement" | "instruction", step: Step): void {
    const stepper: Stepper = unit === "statement" ? stepStatement : stepInstruction;
    const remove = stepper(this.present, step, (hasArrived) => {
      this.cancelStep();
      return hasArrived;
    });
    this.cancelStep();
    this.removeStep = remove;
    this.hit = undefined;
    this.session.machine.watchpoints.resumeAt = this.session.now;
  }

  cancelStep(): void {
    this.removeStep();
    this.removeStep = NO_HOOK;
  }

  /** 1 goes to the start of the last statement that was begun. */
  stepBack(statements = 1): void {
    finishSearch(this.rewinder.toStatement(statements));
  }

  stepBackInstruction(): void {
    finishSearch(this.rewinder.toInstruction());
  }

  /** To the last moment at which a breakpoint would have stopped it. */
  runBack(): void {
    finishSearch(this.rewinder.toBreakpoint(this.wanted));
  }

  /** To the start of the statement that last set a variable, an element or any element of an array. */
  goToLastSet(name: string): Arrival {
    return finishSearch(this.rewinder.toLastSet(name));
  }

  /** To just before the instruction that last wrote there. */
  goToLastWrite(address: number | string): void {
    finishSearch(this.rewinder.toLastWrite(address));
  }

  /** For each line that has run since the program was last started. With `isPatient` off, only what is already known. */
  profile({ isPatient = true } = {}): LineProfile[] {
    while (isPatient && this.extendProfile());
    return this.profiler.lines(this.session.now, this.session.machine.spec.ticksPerSecond);
  }

  /** Replays half a second more of what ran before the debugger came. False if the profile needs no more. */
  extendProfile(): boolean {
    return !this.log.hasStartBefore(this.session.now) && this.log.extend();
  }

  setVariable(name: string, value: Value): void {
    this.change((inspector) => inspector.requireBasic().assign(name, value));
    this.rewinder.noteEdit(this.basic.reference(name));
  }

  setRegister(name: string, value: number): void {
    this.change(({ code }) => {
      const register = code.register(name);
      checkRange(name.toUpperCase(), value, register.bits);
      register.set(value);
    });
  }

  setMemory(where: number | string, bytes: readonly number[]): void {
    const { address, bank } = parseAddress(where, this.code.target);
    this.change(({ machine }) => {
      checkPagedIn(machine, { address, bank });
      for (const [offset, byte] of bytes.entries()) {
        const at = (address + offset) & 0xffff;
        checkRange("a byte", byte, 8);
        const before = machine.peek(at);
        machine.poke(at, byte);
        if (before !== byte && machine.peek(at) === before) {
          throw new InputError(`${formatAddress({ address: at })} is not RAM, and cannot be changed`);
        }
      }
    });
  }

  /** Takes all its hooks away. */
  close(): void {
    for (const remove of [this.stopListening, this.removeBreakpoints, this.removeStep, this.removeLog]) remove();
  }

  /** It is tried on a copy first, since even a change that is refused would cost the session its future. */
  private change(change: (inspector: Inspector) => void): void {
    change(new Inspector(copyMachine(this.session.operator)));
    this.session.input(({ machine }) => change(new Inspector(machine)));
    // A watched variable has a new value to compare with.
    this.setBreakpointsAfresh();
  }

  private noteHit(breakpoint: Breakpoint): true {
    this.cancelStep();
    this.hit = breakpoint;
    return true;
  }

  private followNewMachine(): void {
    this.cancelStep();
    this.hit = undefined;
    this.present = new Inspector(this.session.machine);
    this.removeLog = this.log.follow(this.present);
    this.setBreakpointsAfresh();
  }

  private setBreakpointsAfresh(): void {
    this.breakpoints = [...this.wanted];
  }
}

function checkRange(what: string, value: number, bits: number): void {
  if (Number.isInteger(value) && value >= 0 && value < 2 ** bits) return;
  throw new InputError(`${what} holds a whole number from 0 to ${2 ** bits - 1}`);
}
