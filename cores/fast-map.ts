// The memory map as the fast loops see it. An array that the JavaScript engine knows to be constant is read in one
// machine instruction, and any other in about eight, so the running machine's tables are copied into these.
import { type Bus, WRITES } from "./bus.ts";
import type { Watchpoints } from "./watchpoints.ts";

export const FAST_MAP = {
  /** For reads and then for writes, as in the bus. */
  pages: new Int32Array(3 * WRITES),
  marks: new Uint8Array(0x10000),
  margins: new Uint16Array(0x10000),
};

const copied = { pages: -1, marks: -1 };

/** Call it before each run of a loop. */
export function selectMap(bus: Bus, watchpoints: Watchpoints): void {
  if (bus.edition !== copied.pages) {
    copied.pages = bus.edition;
    FAST_MAP.pages.set(bus.fastPages);
  }
  if (watchpoints.edition !== copied.marks) {
    copied.marks = watchpoints.edition;
    FAST_MAP.marks.set(watchpoints.marks);
    FAST_MAP.margins.set(watchpoints.margins);
  }
}

/** False if the map has changed since it was selected, or if a host has run another machine. */
export function isSelected(bus: Bus, watchpoints: Watchpoints): boolean {
  return bus.edition === copied.pages && watchpoints.edition === copied.marks;
}
