/** Commodore tapes are timed in CPU cycles, and ours is the PAL VIC-20. */
export const COMMODORE_RATE = 1_108_405;
export const NTSC_COMMODORE_RATE = 1_022_727;
