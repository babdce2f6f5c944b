export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The value that `share` of the others lie below; NaN if there are none. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return Float32Array.from(values).sort()[Math.min(Math.floor(values.length * share), values.length - 1)] ?? NaN;
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The median slope between points that lie well apart, which stray points do not sway. */
export function robustSlope(points: readonly Point[], leastRun: number): number {
  const slopes = points.flatMap((from, index) =>
    [0.35, 0.5, 0.7].flatMap((share) => {
      const to = points.at(index + Math.ceil(points.length * share));
      return to && to.x - from.x >= leastRun ? (to.y - from.y) / (to.x - from.x) : [];
    }),
  );
  return median(slopes);
}

/** Of all the sequences whose numbers rise, the one that is worth most. */
export function bestRising<Item extends { readonly number: number }>(
  items: readonly Item[],
  worth: (item: Item) => number,
): Item[] {
  const chains: { score: number; members: Item[] }[] = [];
  const bestOf = (some: typeof chains): (typeof chains)[number] =>
    some.reduce((a, b) => (b.score > a.score ? b : a), { score: 0, members: [] });
  for (const item of items) {
    const before = bestOf(chains.filter((_, at) => items[at].number < item.number));
    chains.push({ score: before.score + worth(item), members: [...before.members, item] });
  }
  return bestOf(chains).members;
}
