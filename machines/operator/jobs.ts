import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";

const KINDS = ["command", "load", "start", "line", "install"] as const;

/** One thing to do at BASIC's prompt. Jobs are plain data, so that a snapshot can hold those still to come. */
export interface Job {
  /**
   * "load" also presses PLAY; "start" is dropped if the load failed or the program started itself; "line" is a
   * line of a listing; and "install" puts `codes` straight into memory.
   */
  readonly kind: (typeof KINDS)[number];
  /** For messages. */
  readonly name: string;
  readonly codes: readonly number[];
}

export function isJob(value: unknown): value is Job {
  const { kind, name, codes } = (value ?? {}) as Partial<Job>;
  return (
    KINDS.some((known) => known === kind) &&
    typeof name === "string" &&
    Array.isArray(codes) &&
    codes.every(Number.isInteger)
  );
}

/** Refuses a line that the machine's editor would cut short. */
export function typingJob(machine: MachineId, kind: Job["kind"], text: string): Job {
  const dialect = DIALECTS[machine];
  const number = /^\s*(\d+)/.exec(text)?.[1];
  const name = number === undefined ? JSON.stringify(text) : `line ${number}`;
  const codes = dialect.typedCodes(text);
  if (codes.length > dialect.longestTypedLine) {
    throw new InputError(
      `${name} has ${codes.length} characters, and the ${MACHINE_NAMES[machine]}'s editor takes ` +
        `${dialect.longestTypedLine}; split it, or load the listing from tape`,
    );
  }
  return { kind, name, codes };
}
