import * as v from "valibot";
import { dialectFor } from "../../tapes/basic/dialects.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { nameOf, type Target } from "../../tapes/common/config.ts";

/** One thing to do at BASIC's prompt. Jobs are plain data, so that a snapshot can hold those still to come. */
export const JOB = v.object({
  /**
   * "load" also presses PLAY, unlike "loadFromDisc"; "start" is dropped if the load failed or the program started itself; "line" is a
   * line of a listing; "install" puts `codes` straight into memory; and "boot" starts the disc.
   */
  kind: v.picklist(["command", "load", "start", "line", "install", "boot", "loadFromDisc"]),
  /** For messages. */
  name: v.string(),
  codes: v.array(v.pipe(v.number(), v.integer())),
});

export type Job = v.InferOutput<typeof JOB>;

export function isLoad({ kind }: Job): boolean {
  return kind === "load" || kind === "loadFromDisc";
}

/** Refuses a line that the machine's editor would cut short. */
export function typingJob(target: Target, kind: Job["kind"], text: string): Job {
  const dialect = dialectFor(target);
  const number = /^\s*(\d+)/.exec(text)?.[1];
  const name = number === undefined ? JSON.stringify(text) : `line ${number}`;
  const codes = dialect.typedCodes(text);
  if (codes.length > dialect.longestTypedLine) {
    throw new InputError(
      `${name} has ${codes.length} characters, and the ${nameOf(target)}'s editor takes ` +
        `${dialect.longestTypedLine}; split it, or load the listing from tape`,
    );
  }
  return { kind, name, codes: [...codes] };
}
