import type { Access, RemoveHook } from "../../cores/watchpoints.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { type BankedAddress, formatAddress, parseAddress } from "./addresses.ts";
import type { BasicView } from "./basic-view.ts";
import { compileCondition, type Scope } from "./condition.ts";
import type { Inspector } from "./inspector.ts";
import { removeAll } from "./statements.ts";
import { isSameSample, type Reference, VariableSampler } from "./variables.ts";

/** Plain data. A condition names variables in the first two kinds, and registers in the others. */
export type Breakpoint = { readonly condition?: string } & (
  | { readonly kind: "line"; readonly line: number }
  | { readonly kind: "variable"; readonly name: string }
  /** The address is a number, or text such as "$8000", "ram3:$C000" or "OSWRCH". A port under 256 is a low byte. */
  | { readonly kind: "instruction" | Access | "port"; readonly address: number | string }
);

/** "line 40 if I=3", "write to $4000". */
export function describeBreakpoint(breakpoint: Breakpoint): string {
  const condition = breakpoint.condition?.trim() ? ` if ${breakpoint.condition.trim()}` : "";
  if (breakpoint.kind === "line") return `line ${breakpoint.line}${condition}`;
  if (breakpoint.kind === "variable") return `change of ${breakpoint.name}${condition}`;
  const { kind, address } = breakpoint;
  const what = { instruction: "instruction at", read: "read of", write: "write to", port: "port" }[kind];
  return `${what} ${typeof address === "number" ? formatAddress({ address }) : address}${condition}`;
}

/** Told when a breakpoint is met. It answers whether to stop. */
export type OnHit = (breakpoint: Breakpoint) => boolean;

/** Throws an InputError, and sets none, if any of them makes no sense on this machine. */
export function setBreakpoints(inspector: Inspector, breakpoints: readonly Breakpoint[], onHit: OnHit): RemoveHook {
  const hooks: RemoveHook[] = [];
  try {
    for (const breakpoint of breakpoints) {
      const holds = conditionOf(inspector, breakpoint);
      hooks.push(setBreakpoint(inspector, breakpoint, () => holds() && onHit(breakpoint)));
    }
  } catch (problem) {
    removeAll(hooks)();
    throw problem;
  }
  return removeAll(hooks);
}

/** Why a sound breakpoint cannot be met in the program that is now in memory, if it cannot. */
export function whyUnreachable(inspector: Inspector, breakpoint: Breakpoint): string | undefined {
  const { basic } = inspector;
  if (basic === undefined || "address" in breakpoint) return undefined;
  if (breakpoint.kind === "line" && !basic.text.hasLine(breakpoint.line)) {
    return `the program has no line ${breakpoint.line}`;
  }
  const names = breakpoint.kind === "variable" ? [breakpoint.name] : [];
  conditionOf(inspector, breakpoint, (name) => names.push(name));
  const unknown = names.find((name) => !basic.knows(basic.reference(name)));
  return unknown && `the program has no variable ${unknown}`;
}

function setBreakpoint(inspector: Inspector, breakpoint: Breakpoint, hit: () => boolean): RemoveHook {
  const { machine, code } = inspector;
  if (breakpoint.kind === "line") {
    const { statements } = inspector.requireBasic();
    return statements.breakAtBoundaries(
      (next) => next?.line.number === breakpoint.line && statements.startsLine(next) && hit(),
    );
  }
  if (breakpoint.kind === "variable") {
    const basic = inspector.requireBasic();
    return breakOnChange(basic, basic.reference(breakpoint.name), hit);
  }
  const place = parseAddress(breakpoint.address, code.target);
  if (breakpoint.kind === "instruction") return machine.watchpoints.addBreakpoint(place.address, hit, place.bank);
  const stopIfHit = (): void => void (hit() && machine.watchpoints.stop());
  if (breakpoint.kind === "port") return watchPort(inspector, place.address, stopIfHit);
  return watchAccess(inspector, breakpoint.kind, place, stopIfHit);
}

export function watchAccess(
  { machine }: Inspector,
  access: Access,
  { address, bank }: BankedAddress,
  watcher: () => void,
): RemoveHook {
  return machine.bus.watch(access, address, address, () => {
    if (bank === undefined || bank === machine.bankAt?.(address)) watcher();
  });
}

function watchPort({ code, machine }: Inspector, port: number, watcher: () => void): RemoveHook {
  const { name, hasPorts } = code.target.processor;
  if (!hasPorts) throw new InputError(`the ${name} has no ports; break on a read or a write of the chip's address`);
  return machine.watchpoints.watchPorts((used) => {
    if ((port > 0xff ? used : used & 0xff) === port) watcher();
  });
}

/** Being made is a change. Being cleared away is not, nor is anything that a direct command does. */
function breakOnChange({ interpreter, statements }: BasicView, reference: Reference, hit: () => boolean): RemoveHook {
  const sampler = new VariableSampler(reference, interpreter);
  let [before, wasInProgram] = [sampler.sample(), true];
  return removeAll([
    statements.watchAssignments((destination) => sampler.noteAssignment(destination)),
    statements.breakAtBoundaries((next) => {
      const sample = sampler.sample();
      const hasChanged = wasInProgram && sample !== undefined && !isSameSample(sample, before);
      [before, wasInProgram] = [sample, next !== null];
      return hasChanged && hit();
    }),
  ]);
}

function conditionOf(inspector: Inspector, breakpoint: Breakpoint, onName?: (name: string) => void): () => boolean {
  const { condition = "" } = breakpoint;
  if (condition.trim() === "") return () => true;
  const reader = "address" in breakpoint ? registerReader(inspector) : variableReader(inspector.requireBasic(), onName);
  return compileCondition(condition, { reader, peek: (address) => inspector.machine.peek(address) });
}

function registerReader({ code }: Inspector): Scope["reader"] {
  return (name, hasSubscripts) => {
    if (hasSubscripts) throw new InputError(`${name}( is not known here; a condition may use PEEK, ABS and INT`);
    return code.register(name).get;
  };
}

function variableReader(basic: BasicView, onName?: (name: string) => void): Scope["reader"] {
  return (written, hasSubscripts) => {
    const { name } = basic.reference(written);
    const unset = basic.interpreter.hasDefaultValues ? (name.endsWith("$") ? "" : 0) : undefined;
    onName?.(written);
    return (subscripts) => basic.valueOf({ name, subscripts: hasSubscripts ? subscripts : undefined }) ?? unset;
  };
}
