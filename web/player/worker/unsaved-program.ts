import type { Machine } from "../../../machines/machine.ts";
import type { Operator } from "../../../machines/operator/operator.ts";
import { dialectFor } from "../../../tapes/basic/dialects.ts";

export function listingIn(machine: Machine): string {
  return dialectFor(machine.spec.config).list(machine.basic.program());
}

const linesOf = (listing: string): string[] => listing.split("\n").filter((line) => line.trim() !== "");

/** Follows a program that a person has typed on a machine, and hands it over before NEW or LOAD takes it away. */
export class UnsavedProgram {
  private readonly onReplaced: (listing: string) => void;
  /** The program as it was last seen. */
  private listing = "";
  private isUnsaved = false;
  /** Keys have been given to BASIC's editor since then. */
  private isTyping = false;
  private wasLoading = false;

  constructor(onReplaced: (listing: string) => void) {
    this.onReplaced = onReplaced;
  }

  /** The machine is another. `typed` is its program, if that is kept nowhere else. */
  startAgain(typed?: string): void {
    this.listing = typed ?? "";
    this.isUnsaved = typed !== undefined;
    this.isTyping = false;
  }

  /** Comes before a key is given to BASIC's editor. */
  noticeTyping(machine: Machine): void {
    if (!this.isTyping && !this.isUnsaved) this.listing = listingIn(machine);
    this.isTyping = true;
  }

  /** Comes often enough that no tape can start and overwrite the program between two calls. */
  follow(operator: Operator, isAtPrompt: boolean): void {
    const { activity, busyWith, jobsLeft, liveKeys, machine } = operator;
    const isLoading = busyWith === "loading";
    if (isLoading && !this.wasLoading) this.read(machine);
    this.wasLoading = isLoading;
    if (this.isTyping && jobsLeft + liveKeys.remaining === 0 && (activity === "prompt" || !isAtPrompt)) {
      this.read(machine);
      this.isTyping = machine.keys.pressed.length > 0 && isAtPrompt;
    }
    if (isLoading && !isAtPrompt) this.handOver();
  }

  in(machine: Machine): string | undefined {
    this.read(machine);
    return this.isUnsaved ? this.listing : undefined;
  }

  private read(machine: Machine): void {
    const listing = this.isTyping ? listingIn(machine) : this.listing;
    if (listing === this.listing) return;
    const [before, after] = [new Set(linesOf(this.listing)), new Set(linesOf(listing))];
    const lost = [...before].filter((line) => !after.has(line)).length;
    const added = after.size - (before.size - lost);
    const isEdit = lost === 0 || (lost === 1 && added <= 1 && after.size > 0);
    if (!isEdit) this.handOver();
    this.listing = listing;
    this.isUnsaved = after.size > 0;
  }

  private handOver(): void {
    if (this.isUnsaved) this.onReplaced(this.listing);
    this.isUnsaved = false;
  }
}
