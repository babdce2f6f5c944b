/** A xorshift generator, since a ROM's worth of fast-check's bytes would take longer than the run. */
export function randomFrom(seed: number) {
  return (below: number) => {
    seed ^= seed << 13;
    seed ^= seed >>> 17;
    seed ^= seed << 5;
    return (seed >>> 0) % below;
  };
}
