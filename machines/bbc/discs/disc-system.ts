import type { Clock } from "../../../cores/clock.ts";
import type { InterruptPin } from "../../../cores/interrupt-line.ts";
import type { State } from "../../../cores/state.ts";
import { textOf } from "../../../tapes/common/bytes.ts";
import type { NamedBytes } from "../../../tapes/common/tape.ts";
import { I8271 } from "../../chips/i8271.ts";
import { DiscDrives } from "../../io/disc-drives.ts";
import { TICKS_PER_MICROSECOND } from "../io-map.ts";
import { Acorn1770 } from "./acorn-1770.ts";
import { DfsDisc } from "./dfs-disc.ts";

/** STA &FE86 sets the 1770's sector register. No ROM for the 8271 has a use for that address. */
const SETS_SECTOR_REGISTER = "\x8d\x86\xfe";

/** The disc upgrade: the controller that its DFS ROM was written for, and two drives. */
export class DiscSystem {
  readonly controller: I8271 | Acorn1770;
  private readonly drives = new DiscDrives(TICKS_PER_MICROSECOND);
  private readonly discs: (DfsDisc | undefined)[] = [undefined, undefined];

  constructor(clock: Clock, nmi: InterruptPin, dfs: Uint8Array) {
    const Controller = textOf(dfs).includes(SETS_SECTOR_REGISTER) ? Acorn1770 : I8271;
    this.controller = new Controller(clock, this.drives, nmi);
  }

  get isWorking(): boolean {
    return this.controller.isBusy && this.drives.isTurning;
  }

  discIn(drive: number): DfsDisc | undefined {
    return this.discs[drive];
  }

  insert(drive: number, file: NamedBytes | undefined): void {
    this.drives.discs[drive] = this.discs[drive] = file && new DfsDisc(file);
  }

  /** The discs must be in their drives already. */
  serialise(state: State): void {
    state.part("controller", this.controller);
    state.part("drives", this.drives);
    this.discs.forEach((disc, drive) => disc && state.part(`disc${drive}`, disc));
  }
}
