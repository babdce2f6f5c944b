/** Players for the games that move by themselves. Each yield answers one look at the keyboard. */

import type { Game } from "../../../../support/plays.ts";

/** Where keys pass through a buffer, one pressed at a look is found by the next. */
const LOOKS_LATE = { spectrum: 0, dragon: 0, bbc: 1, electron: 1, vic20: 1 };

const steer = (from: number, to: number) => (from < to ? "X" : from > to ? "Z" : "");
const numbers = (game: Game, ...names: string[]) => names.map((name) => Number(game.variable(name)));

/** Bombs the tallest tower of each pass. */
export function* bomber(game: Game) {
  for (;;) {
    const [column, direction] = numbers(game, "A", "D");
    const towers = game.array("H").map(Number);
    const below = towers[column + direction * LOOKS_LATE[game.machine]];
    yield below > 0 && below === Math.max(...towers) ? " " : "";
  }
}

/** Lets go four columns before the chimney. */
export function* sleigh(game: Game) {
  for (;;) {
    const [column, chimney] = numbers(game, "A", "R");
    yield column + LOOKS_LATE[game.machine] === chimney - 4 ? " " : "";
  }
}

/** Keeps to the road for 60 stages, and then makes for the far verge. */
export function* driver(game: Game) {
  for (;;) {
    const [car, road, stages] = numbers(game, "B", "X3", "G");
    const middle = road + 2;
    yield stages < 60 ? (car === middle + 1 ? "" : steer(car, middle)) : steer(car, middle < 10 ? 18 : 2);
  }
}

/** Goes to where the ball will land until it has 20 points, and then keeps clear of it. */
export function* squashPlayer(game: Game) {
  for (;;) {
    let [x, y, across, down] = numbers(game, "A", "B", "C", "D");
    do {
      x += across;
      y += down;
      if (x === 2 || x === 17) across = -across;
      if (y === 2) down = 1;
    } while (y < 14);
    const [bat, points] = numbers(game, "E", "P");
    if (points >= 20) yield steer(bat, x < 10 ? 14 : 1);
    else yield Math.abs(x - bat - 2) > 1 ? steer(bat + 2, x) : "";
  }
}
