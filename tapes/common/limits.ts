const MEGABYTE = 2 ** 20;

/** Each lies above what anyone really brings. docs/tapes.md states them. */
export const LIMITS = {
  /** A WAV file, packed or not: 45 minutes of 24-bit stereo at 96 kHz take 1.5 GB. */
  recordingBytes: 2047 * MEGABYTE,
  /** Any other tape file, or all that is unpacked from one archive besides its recordings. */
  fileBytes: 64 * MEGABYTE,
  archiveDepth: 4,
  archiveEntries: 10_000,
  /** Both sides of a C90, filled with the busiest encoding. */
  pulses: 40_000_000,
  tapeSeconds: 3 * 3600,
  /** Blocks of a TZX file, counting each time that one is played. */
  blocksPlayed: 500_000,
} as const;

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / MEGABYTE)} MB`;
}
