// How the board turns the 6845's addresses into addresses in RAM.

/** MA13 chooses teletext's one byte to a character, and then MA11 chooses which kilobyte. */
export const TELETEXT_ADDRESSING = 0x2000;
const TELETEXT_HIGH = 0x0800;
/** MA12 is set once a scrolled screen has run off the top of RAM. */
const OVERFLOW = 0x1000;
/** Within an aligned run of this many addresses, RAM is read in rising order. */
export const RUN = 0x100;

/** By the two screen-size bits of the addressable latch: how far an address is taken back when it overflows. */
export const SCREEN_SIZES = [0x4000, 0x2000, 0x5000, 0x2800];

export function ramAddress(address: number, raster: number, screenSize: number): number {
  if (address & TELETEXT_ADDRESSING) return (address & TELETEXT_HIGH ? 0x7c00 : 0x3c00) | (address & 0x3ff);
  return (((address << 3) - (address & OVERFLOW ? screenSize : 0)) & 0x7ff8) | (raster & 7);
}

/** How far apart in RAM neighbouring characters of a run are. */
export function strideAt(address: number): number {
  return address & TELETEXT_ADDRESSING ? 1 : 8;
}

/** The lowest place in RAM that `count` characters from `address` come from. */
export function lowestRamAddress(address: number, count: number, screenSize: number): number {
  let lowest = ramAddress(address, 0, screenSize);
  for (let run = (address | (RUN - 1)) + 1; run < address + count; run += RUN) {
    lowest = Math.min(lowest, ramAddress(run, 0, screenSize));
  }
  return lowest;
}
