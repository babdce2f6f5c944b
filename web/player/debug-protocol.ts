// What passes between the debugger's panel and a machine's worker.
import type { Frame, Values } from "../../machines/debugger/basic-view.ts";
import type { Breakpoint } from "../../machines/debugger/breakpoints.ts";
import type { LineProfile } from "../../machines/debugger/profile.ts";
import type { Place } from "../../machines/debugger/program-text.ts";
import type { Beam } from "../../machines/debugger/target.ts";
import type { BasicError } from "../../machines/operator/basic-rom.ts";

/** What the panel has on show, so that nothing else need be worked out. */
export interface DebugWishes {
  readonly half: "basic" | "code";
  readonly wantsProfile: boolean;
  /** Without it, the disassembly follows the CPU. */
  readonly codeFrom?: string;
  readonly memoryFrom: string;
}

export interface BasicReport {
  /** A program has been started, and has not ended. */
  readonly isInProgram: boolean;
  readonly statement: Place | undefined;
  /** That statement has begun. Otherwise it is about to. */
  readonly isUnderWay: boolean;
  readonly nextData: Place | undefined;
  readonly variables: Readonly<Record<string, Values>>;
  readonly firstSubscript: number;
  readonly frames: readonly Frame[];
  readonly profile: readonly LineProfile[] | undefined;
}

/** Numbers are in hexadecimal, ready to be shown. */
export interface CodeReport {
  readonly hasPorts: boolean;
  readonly instructions: readonly {
    readonly address: string;
    /** With its bank, as a breakpoint names it. */
    readonly where: string;
    readonly bytes: string;
    readonly text: string;
    readonly remark: string;
    readonly isNext: boolean;
  }[];
  readonly registers: Readonly<Record<string, string>>;
  readonly flags: readonly { readonly name: string; readonly isSet: boolean }[];
  readonly stack: readonly { readonly address: string; readonly value: string; readonly name?: string }[];
  readonly memory: readonly { readonly address: string; readonly bytes: string; readonly text: string }[];
  readonly cycles: number;
  readonly beam: Beam;
}

export interface DebugReport {
  readonly state: "running" | "stepping" | "searching" | "stopped";
  readonly tick: number;
  /** How far history reaches either way, in seconds. */
  readonly secondsBack: number;
  readonly secondsAhead: number;
  readonly hit: Breakpoint | undefined;
  /** Set on arriving where a variable was last set. */
  readonly arrival: { readonly name: string; readonly data?: Place; readonly wasEdited?: boolean } | undefined;
  readonly error: BasicError | null;
  /** Why the last thing that was asked for was not done. */
  readonly refusal: string | undefined;
  /** For each breakpoint, why it cannot be met, if it cannot. */
  readonly breakpointProblems: readonly (string | undefined)[];
  readonly whyNoBasic: string | undefined;
  readonly basic: BasicReport | undefined;
  readonly code: CodeReport | undefined;
}
