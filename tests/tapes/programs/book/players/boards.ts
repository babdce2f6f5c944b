/** Players that read a board off the screen, and so win only if it is drawn properly. */

import { type Game, squashed } from "../../../../support/plays.ts";
import { cellsWith, range } from "./reading.ts";

/** The moves to a position whose `distance` is 0, trying first those that seem nearest to it, if there are any. */
function search(start, movesFrom, distance): string[] | undefined {
  const byCost = [[{ position: start, moves: [] }]];
  const seen = new Set([String(start)]);
  while (byCost.some((nodes) => nodes.length > 0)) {
    const { position, moves } = byCost.find((nodes) => nodes?.length > 0).pop();
    if (distance(position) === 0) return moves;
    for (const [key, next] of movesFrom(position)) {
      if (seen.has(String(next))) continue;
      seen.add(String(next));
      (byCost[moves.length + 3 * distance(next)] ??= []).push({ position: next, moves: [...moves, key] });
    }
  }
  return undefined;
}

/** Finds a walk that leads as many zombies as can be into quicksand, and then stands still. */
export function* survivor(game: Game) {
  const hazards = new Set(cellsWith(game, "*").map(String));
  const movesFrom = ([[x, y], ...zombies]) =>
    range(0, 8).flatMap((key) => {
      const to = [x + (key % 3) - 1, y + Math.floor(key / 3) - 1];
      const moved = zombies.map((zombie) => zombie.map((at, axis) => at + Math.sign(to[axis] - at)));
      const isFatal = hazards.has(String(to)) || [...zombies, ...moved].some((at) => String(at) === String(to));
      return isFatal ? [] : [[key + 1, [to, ...moved.filter((at) => !hazards.has(String(at)))]]];
    });
  const start = [...cellsWith(game, "H"), ...zombiesOf(game)];
  let walk;
  for (let spared = 0; !walk; spared++) walk = search(start, movesFrom, (all) => Math.max(0, all.length - 1 - spared));
  yield walk.join("");
  for (;;) yield "5";
}

/** A zombie can start out hidden, so this looks in memory, where the machines store pairs in one of two orders. */
function zombiesOf(game: Game) {
  const stored = game.array("Z").filter(Boolean);
  const orders = [(index) => [2 * index, 2 * index + 1], (index) => [index, index + 4]];
  const [[, top]] = cellsWith(game, "*");
  return orders
    .map((order) =>
      range(0, 3)
        .map(order)
        .map(([x, y]) => [stored[x], Number(stored[y]) + top - 1]),
    )
    .find((zombies) => cellsWith(game, "Z").every((seen) => zombies.map(String).includes(String(seen))));
}

export function* reverser(game: Game) {
  const movesFrom = (row) =>
    range(2, 6).map((count) => [count, [...row.slice(0, count).reverse(), ...row.slice(count)]]);
  const row = squashed(game.screen())
    .match(/[1-6](?=0)/g)
    .map(Number);
  const breaks = (order) => order.filter((value, index) => Math.abs(value - (order[index + 1] ?? 7)) > 1).length;
  yield search(row, movesFrom, (order) => breaks(order) + Number(order[0] !== 1))
    .map((count) => `${count}\n`)
    .join("");
}

/** The letters of the sliding puzzle as numbers from 0, with -1 for the gap. */
export const tilesOf = (game: Game) =>
  [...squashed(game.screen())].map((tile) => (tile === "+" ? -1 : tile.charCodeAt(0) - "A".charCodeAt(0)));

export function* slider(game: Game) {
  const start = tilesOf(game);
  const side = Math.sqrt(start.length);
  const apart = (a, b) => Math.abs((a % side) - (b % side)) + Math.abs(Math.floor(a / side) - Math.floor(b / side));
  const movesFrom = (tiles) => {
    const gap = tiles.indexOf(-1);
    return Object.entries({ U: gap + side, D: gap - side, L: gap + 1, R: gap - 1 })
      .filter(([, from]) => from in tiles && apart(from, gap) === 1)
      .map(([key, from]) => [key, tiles.with(gap, tiles[from]).with(from, -1)]);
  };
  const distance = (tiles) => tiles.reduce((sum, tile, at) => sum + (tile < 0 ? 0 : apart(tile, at)), 0);
  yield search(start, movesFrom, distance).join("");
}
