import type { Clock } from "../../../cores/clock.ts";
import type { InterruptPin } from "../../../cores/interrupt-line.ts";
import type { State } from "../../../cores/state.ts";
import { Wd1770 } from "../../chips/wd1770.ts";
import type { DiscDrives } from "../../io/disc-drives.ts";

/** The chip has addresses 4 to 7. Below them is a latch that cannot be read. */
const CHIP = 4;
const COMMAND = 4;
const SECTOR = 6;
const FLOATING_BUS = 0xfe;
const LATCH = { drive0: 0x01, drive1: 0x02, side: 0x04, singleDensity: 0x08, notReset: 0x20 } as const;

/** Acorn's 1770 board, which goes in the 8271's socket. */
export class Acorn1770 {
  private readonly chip: Wd1770;
  private readonly drives: DiscDrives;
  private latch = 0;

  constructor(clock: Clock, drives: DiscDrives, interrupt: InterruptPin) {
    this.chip = new Wd1770(clock, drives, interrupt);
    this.drives = drives;
    this.setLatch(0);
  }

  get isBusy(): boolean {
    return this.chip.isBusy;
  }

  reset(): void {
    this.write(0, 0);
  }

  peek(address: number): number {
    return address < CHIP ? FLOATING_BUS : this.chip.peek(address - CHIP);
  }

  read(address: number): number {
    return address < CHIP ? FLOATING_BUS : this.chip.read(address - CHIP);
  }

  write(address: number, value: number): void {
    if (address < CHIP) {
      this.setLatch(value);
      if (!(value & LATCH.notReset)) this.chip.reset();
    } else if (this.latch & LATCH.notReset || (address !== COMMAND && address !== SECTOR)) {
      this.chip.write(address - CHIP, value);
    }
  }

  serialise(state: State): void {
    this.setLatch(state.u8("latch", this.latch));
    state.part("chip", this.chip);
  }

  private setLatch(latch: number): void {
    this.latch = latch;
    this.drives.select((latch & LATCH.drive0) !== 0, (latch & LATCH.drive1) !== 0);
    this.drives.side = latch & LATCH.side ? 1 : 0;
    this.chip.doubleDensity = !(latch & LATCH.singleDensity);
  }
}
