import type { State } from "../../cores/state.ts";

const STATUS = 1;
const COMMAND = 2;
const CONTROL = 3;
const TRANSMITTER_EMPTY = 0x10;
/** The bits of the command register that a programmed reset leaves. */
const PARITY = 0xe0;
const RECEIVER_INTERRUPT_OFF = 0x02;

/** The 6551 serial interface with nothing on its line: no byte ever comes, and one that is sent is gone at once. */
export class Acia6551 {
  private command = RECEIVER_INTERRUPT_OFF;
  private control = 0;

  reset(): void {
    this.command = RECEIVER_INTERRUPT_OFF;
    this.control = 0;
  }

  read(address: number): number {
    return [0, TRANSMITTER_EMPTY, this.command, this.control][address & 3];
  }

  /** A write to the status register is the programmed reset. */
  write(address: number, value: number): void {
    const register = address & 3;
    if (register === STATUS) this.command = (this.command & PARITY) | RECEIVER_INTERRUPT_OFF;
    else if (register === COMMAND) this.command = value;
    else if (register === CONTROL) this.control = value;
  }

  serialise(state: State): void {
    this.command = state.u8("command", this.command);
    this.control = state.u8("control", this.control);
  }
}
