import type { Machine } from "../../../machines/machine.ts";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";

export function listingIn(machine: Machine): string {
  return DIALECTS[machine.model.id].list(machine.basic.program());
}

/** Knows whether the program in a machine is a person's own typing, which exists nowhere else. */
export class UnsavedProgram {
  /** The program as it was when they began to type. */
  private before: string | undefined = undefined;

  /** A person is typing at the prompt. */
  notice(machine: Machine): void {
    this.before ??= listingIn(machine);
  }

  /** The program has been replaced: by earlier typing, or by something that is kept elsewhere. */
  startAgain(isUnsaved = false): void {
    this.before = isUnsaved ? "" : undefined;
  }

  in(machine: Machine): string | undefined {
    if (this.before === undefined) return undefined;
    const listing = listingIn(machine);
    return listing === this.before || listing.trim() === "" ? undefined : listing;
  }
}
