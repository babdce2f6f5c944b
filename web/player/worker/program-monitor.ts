import type { BasicError } from "../../../machines/operator/basic-rom.ts";
import type { Operator } from "../../../machines/operator/operator.ts";
import { dialectFor } from "../../../tapes/basic/dialects.ts";
import { crc32 } from "../../../tapes/common/crc32.ts";
import { fingerprintOf } from "../fingerprint.ts";
import { JOYSTICK, padForListing } from "../input/pad.ts";
import type { Status } from "../protocol.ts";

/** Machine code may write all the time where BASIC's program was, so a running machine is looked at this seldom. */
const LOOK_SECONDS = 1;

type ProgramStatus = Pick<Status, "fingerprint" | "failure" | "pad" | "wantsText">;

/** Follows the BASIC program in one machine's memory. */
export class ProgramMonitor {
  private readonly operator: Operator;
  private lookedAt = -Infinity;
  private checksum: number | undefined = undefined;
  private listing = "";
  private found: Pick<Status, "fingerprint" | "pad"> = { fingerprint: undefined, pad: undefined };
  private lastError: BasicError | null;
  private failure: BasicError | undefined = undefined;
  private hasStopped = false;

  constructor(operator: Operator) {
    this.operator = operator;
    this.lastError = operator.error;
  }

  look(): ProgramStatus {
    const { activity, busyWith, error, liveKeys, machine } = this.operator;
    const isAtPrompt = activity === "prompt";
    const line = isAtPrompt ? undefined : machine.basic.currentLine();
    if (isAtPrompt || error !== this.lastError || machine.seconds - this.lookedAt >= LOOK_SECONDS) this.readProgram();
    // An error stands until the program is changed or runs again.
    if (this.hasStopped && line !== undefined && !liveKeys.isReadingText) this.failure = undefined;
    if (error !== this.lastError) [this.failure, this.hasStopped] = [error ?? undefined, false];
    this.lastError = error;
    this.hasStopped ||= isAtPrompt;
    const isTyping = liveKeys.isReadingText && (line === undefined || this.hasInput(line));
    const hasMedium = machine.deck.tape !== undefined || Object.keys(machine.media).length > 0;
    const pad = this.found.pad ?? (hasMedium && !/INKEY|GET|INPUT/.test(this.listing) ? JOYSTICK : undefined);
    return { ...this.found, pad, failure: this.failure, wantsText: isAtPrompt || isTyping || busyWith !== undefined };
  }

  private readProgram(): void {
    const { basic, spec, seconds } = this.operator.machine;
    const program = basic.program();
    const checksum = crc32(program);
    this.lookedAt = seconds;
    if (checksum === this.checksum) return;
    this.checksum = checksum;
    this.listing = dialectFor(spec.config).list(program);
    this.found = { fingerprint: fingerprintOf(this.listing), pad: padForListing(this.listing) };
    this.failure = undefined;
  }

  private hasInput(line: number): boolean {
    return new RegExp(`^ *${line}(?!\\d).*INPUT`, "m").test(this.listing);
  }
}
