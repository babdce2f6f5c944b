/** An instruction's cycles are a pattern: a bit for each, the first lowest, set if it is contended; and then a one. */
const PATTERNS = 0x100;

const tables = new WeakMap<Uint8Array, Uint8Array>();

/** How long each pattern takes from each place in `stalls`, which repeat. The pattern is the index's low byte. */
export function durationsFor(stalls: Uint8Array): Uint8Array {
  let durations = tables.get(stalls);
  if (durations !== undefined) return durations;
  tables.set(stalls, (durations = new Uint8Array(stalls.length * PATTERNS)));
  for (let pattern = 2; pattern < PATTERNS; pattern++) {
    for (let place = 0; place < stalls.length; place++) {
      const first = 1 + (pattern & 1 ? stalls[place] : 0);
      const rest = durations[((place + first) % stalls.length) * PATTERNS + (pattern >> 1)];
      durations[place * PATTERNS + pattern] = first + rest;
    }
  }
  return durations;
}
