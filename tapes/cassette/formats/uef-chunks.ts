export const UEF_SIGNATURE = "UEF File!\0";

/** The chunks of the Unified Emulator Format, version 0.10, that bear on a tape. */
export const CHUNK = {
  origin: 0x0000,
  targetMachine: 0x0005,
  bytes: 0x0100,
  bits: 0x0102,
  framedBytes: 0x0104,
  carrier: 0x0110,
  carrierWithDummyByte: 0x0111,
  gap: 0x0112,
  baseFrequency: 0x0113,
  securityCycles: 0x0114,
  phase: 0x0115,
  gapInSeconds: 0x0116,
  baud: 0x0117,
} as const;

/** In security cycles: the first or the last is a single pulse, or a whole wave. */
export const PULSE = "P".charCodeAt(0);
export const WAVE = "W".charCodeAt(0);
