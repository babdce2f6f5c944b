import type { State } from "../../cores/state.ts";
import { FLAG } from "./via6522-registers.ts";

/** The 6522's interrupt flag and enable registers. */
export class Interrupts {
  flags = 0;
  enabled = 0;
  /** The flags that were raised on the latest cycle. An access on that same cycle cannot clear them. */
  justRaised = 0;

  get requesting(): boolean {
    return (this.flags & this.enabled) !== 0;
  }

  /** The flag register, as it is read. */
  get status(): number {
    return this.flags | (this.requesting ? FLAG.any : 0);
  }

  /** The flags that would make a request if they were raised. */
  get awaited(): number {
    return this.enabled & ~this.flags;
  }

  raise(flags: number): void {
    this.flags |= flags;
  }

  clear(flags: number): void {
    this.flags &= ~flags | this.justRaised;
  }

  writeEnabled(value: number): void {
    this.enabled = value & FLAG.any ? this.enabled | (value ^ FLAG.any) : this.enabled & ~value;
  }

  serialise(state: State): void {
    this.flags = state.integer("flags", this.flags, 0, 0x7f);
    this.enabled = state.integer("enabled", this.enabled, 0, 0x7f);
    this.justRaised = state.u8("justRaised", this.justRaised);
  }
}
