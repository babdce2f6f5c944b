/** Players that reason from what the program tells them, and so win only if it tells the truth. */

import type { Game } from "../../../../support/plays.ts";
import { lastNumber, lastSaid, range, reply } from "./reading.ts";

export function* angler(game: Game) {
  // For each axis, the hint that asks for a higher number and the one that asks for a lower.
  const axes = [
    ["WEST", "EAST"],
    ["NORTH", "SOUTH"],
    ["DOWN", "UP"],
  ].map(([higher, lower]) => ({ higher, lower, from: 1, to: 9 }));
  for (;;) {
    const cast = axes.map(({ from, to }) => (from + to) >> 1);
    const hint = yield* reply(game, cast.join(""));
    axes.forEach((axis, index) => {
      if (hint.includes(axis.higher)) axis.from = cast[index] + 1;
      if (hint.includes(axis.lower)) axis.to = cast[index] - 1;
    });
  }
}

export function* gunner(game: Game) {
  for (;;) yield `${Math.round((Math.asin(lastNumber(game, /TARGETAT(\d+)/) / 15000) * 90) / Math.PI)}\n`;
}

export function* gambler(game: Game) {
  for (;;) yield `${Math.min(30, lastNumber(game, /HAVE\$(\d+)/) || 3)}\n`;
}

/** Opens with the highest shot and the lowest, and then holes in one. */
export function* golfer(game: Game) {
  yield "9\n0\n0\n9\n";
  for (;;) yield `${game.variable("A")}\n${game.variable("B")}\n`;
}

export function* highLow(game: Game) {
  for (let [from, to] = [1, 100]; ;) {
    const guess = (from + to) >> 1;
    if ((yield* reply(game, `${guess}\n`)).includes("TOOLOW")) from = guess + 1;
    else to = guess - 1;
  }
}

export function* navigator(game: Game) {
  const starsFor = (distance) => Math.max(1, Math.ceil(Math.log2(distance)));
  for (let places = range(1, 100); ;) {
    const [guess] = places;
    const stars = (yield* reply(game, `${guess}\n`)).split("*").length - 1;
    places = places.filter((place) => place !== guess && starsFor(Math.abs(place - guess)) === stars);
  }
}

export function* codeBreaker(game: Game) {
  let secrets = range(123, 987)
    .map(String)
    .filter((digits) => !/0|(.).*\1/.test(digits));
  for (;;) {
    const [guess] = secrets;
    const marks = yield* reply(game, `${guess}\n`);
    // The Spectrum's subroutine prints the guess just ahead of the marks.
    const [misplaced, placed] = [/(\d)WRONG/, /(\d)CORRECT/].map((mark) => Number(mark.exec(marks)?.[1] ?? 0));
    secrets = secrets.filter(
      (secret) =>
        [...guess].filter((digit, index) => secret[index] === digit).length === placed &&
        [...guess].filter((digit) => secret.includes(digit)).length === placed + misplaced,
    );
  }
}

export function* general(game: Game) {
  const reach = lastNumber(game, /RANGEIS([\d.]+)/);
  const planes = range(2, 20).find((count) => range(1, count).reduce((sum, plane) => sum + 1 / plane, 0) >= reach);
  yield `${planes}\n${planes - 1}\n`;
}

export function* king(game: Game) {
  yield `${(15000 - lastNumber(game, /TOTALWAS(\d{5})/)) / 10}\n`;
}

/** Always leaves one more than a multiple of eight. */
export function* stickPicker(game: Game) {
  for (;;) yield `${(lastNumber(game, /TOTALIS(\d+)/) - 1) % 8}\n`;
}

/** Right about the height, and far out about the time. */
export function* fielder(game: Game) {
  yield `${Math.round(lastNumber(game, /(\d+)METRES/) ** 2 / (2 * 9.81))}\n99\n`;
}

/** Halves the alphabet with each gift. */
export function* courtier(game: Game) {
  let letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  while (letters.length > 1) {
    const gift = letters.slice(0, letters.length >> 1);
    letters = (yield* reply(game, `${gift}\n`)).includes("ACCEPTED") ? gift : letters.slice(gift.length);
    yield letters.length > 1 ? "N" : `Y${letters}\n`;
  }
}

/** Sets a message, guesses wrongly once, and then reads the cipher off against it. */
export function* decoder(game: Game) {
  yield "BAD EGG\n";
  const cipher = lastSaid(game, /([A-Z]{6})-{6}/);
  yield `${cipher[0]}Z\n`;
  for (const [index, letter] of [..."BADEG"].entries()) yield `${cipher[index]}${letter}\n`;
}
