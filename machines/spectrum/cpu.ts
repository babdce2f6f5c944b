import { Z80 } from "../../cores/z80/z80.ts";
import { disturbPicture } from "./snow.ts";
import type { Spectrum } from "./spectrum.ts";

export function cpuFor(spectrum: Spectrum): Z80 {
  const { snow, timing } = spectrum.spec.chosen;
  if (snow === "on" || timing === "late") return new FetchWatchingZ80(spectrum);
  return new Z80(spectrum.bus, spectrum.watchpoints, spectrum);
}

/** Snow and late timing both turn on when an opcode fetch ends. It is a class of its own so that others pay nothing. */
class FetchWatchingZ80 extends Z80 {
  private readonly spectrum: Spectrum;
  private readonly hasSnow: boolean;
  private readonly isLate: boolean;

  constructor(spectrum: Spectrum) {
    super(spectrum.bus, spectrum.watchpoints, spectrum);
    this.spectrum = spectrum;
    this.hasSnow = spectrum.spec.chosen.snow === "on";
    this.isLate = spectrum.spec.chosen.timing === "late";
  }

  /** The short cuts make no fetches. */
  override get isUndisturbed(): boolean {
    return !this.isLate && super.isUndisturbed;
  }

  override fetchOpcode(): number {
    const { r, spectrum } = this;
    const opcode = super.fetchOpcode();
    if (this.hasSnow && spectrum.isShared(this.i << 8)) disturbPicture(spectrum, r);
    // Only an instruction that ends with its fetch catches a late machine's interrupt on its first T-state. Real
    // machines' results in the 48K timing tests show this.
    if (this.isLate && spectrum.frameTick % spectrum.timing.frameTicks === 1) {
      this.clock.ringDueAlarms();
      spectrum.interruptFrom(0);
    }
    return opcode;
  }
}
