/** A file as the user holds it. The name serves only in messages: files are recognised by content. */
export interface NamedBytes {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** The signal on a tape, as a machine's cassette input sees it. */
export interface Tape {
  /** Units of pulse length in a second. Each format keeps its own, so that nothing is rounded. */
  readonly rate: number;
  /**
   * How long the signal stays at each level. Even entries are low and odd entries high; a zero length lets a level
   * continue. A whole cycle of an Acorn, Commodore or Dragon tape is a low pulse and then a high one.
   */
  readonly pulses: Uint32Array;
  /** The pulses before which the deck stops by itself, in order. */
  readonly stops: readonly number[];
}
