import { expect, test } from "vitest";
import { readText, shared } from "../../../support/outside.ts";
import { isPlayed, missingFrom, PLAYED_MACHINES } from "../../../support/plays.ts";
import { describeWithRoms } from "../../../support/roms.ts";
import { range } from "./scripts/scripted.ts";
import { playOurs, SCRIPTS } from "./scripts/scripts.ts";

const ANSWERS = shared("book/answers.json");
const ODOMETER_SECONDS = 120;
const DAY_MILLISECONDS = 86_400_000;

const numbersIn = (keys: string) => keys.match(/\d+/g).map(Number);
const asListed = (listed) => listed.expect;
const asScripted = ({ program }) => SCRIPTS[program].prints.filter((phrase) => typeof phrase === "string");

/** What ours must print for the keys of each case. Where the book's program is wrong, this is the true answer. */
const TRUTH = {
  BASIL: asListed,
  BRAKES: asListed,
  CODES: asListed,
  CYNTHIA: asListed,
  EMPLOY: asListed,
  ERNEST: asListed,
  INTEREST: asListed,
  LETTERS: asListed,
  NOUGAT: asListed,
  PICKUP: asListed,
  TEMPS: asListed,
  WORDGRID: asListed,
  AGE: asListed,
  PALIN1: asScripted,
  PALIN2: asScripted,
  TWELVE: asScripted,
  DARRELL: () => ["AGES ARE 54 AND 45"],
  PYRAMID: () => ["THE TOP DIGIT IS 9"],
  STEPS: () => ["TOOK 21 MOVES"],
  MAGIC: () => ["THE SAFE IS OPEN MISTAKES: 0"],
  SPEED: () => ["IT TOOK 1 H 30 MIN AT 60 MPH"],
  CANUTE: () => ["THE KING IS SAVED"],
  JOTTO: () => ["PAPER SCORE 4", "FOUND ON TURN 2"],
  MINDREAD: (listed) => (listed.keys.endsWith("Y") ? listed.expect : ["NO NUMBER DOES THAT"]),
  MOON: (listed) => [listed.eclipse_of === "Sun" ? "NEW MOON" : "FULL MOON"],
  DUNGEON(listed) {
    const cell = /CELL (\d+)/.exec(listed.expect.join())?.[1];
    return [cell === undefined ? "THE PRINCESS IS FREE" : `CAUGHT IN CELL ${cell}`];
  },
  PRIMES({ keys }) {
    const [number] = numbersIn(keys);
    if (number === 1) return ["1 IS A UNIT, NOT PRIME"];
    if (number > 999_999) return [`TEST? ${number} TEST? 0`];
    const factor = range(2, 999).find((divisor) => divisor < number && number % divisor === 0);
    return [factor ? `${number} = ${number / factor} X ${factor}` : `${number} IS PRIME`];
  },
  ANYDAY({ keys }) {
    const [, , , day, month, year] = numbersIn(keys);
    const date = new Date(Date.UTC(year, month - 1, day));
    const weekday = date.toLocaleDateString("en-GB", { weekday: "long", timeZone: "UTC" }).toUpperCase();
    const span = { 1945: "38 YEARS 7 MONTHS AND 24 DAYS", 1776: "207 YEARS 5 MONTHS AND 28 DAYS" }[year];
    return [
      `A ${weekday} ${Math.abs(date - Date.UTC(1984, 0, 1)) / DAY_MILLISECONDS} DAYS`,
      span ?? `${Math.abs(year - 1984)} YEARS 0 MONTHS AND 0 DAYS`,
    ];
  },
  CONVERT({ keys }) {
    if (keys.startsWith("A")) return ["METRES: 5 CENTIMETRES: 35 MILLIMETRES: 9.4"];
    const [metres, centimetres, millimetres] = numbersIn(keys);
    const inches = (1000 * metres + 10 * centimetres + millimetres) / 25.4;
    return [`YARDS: ${Math.floor(inches / 36)} FEET: 0 INCHES: ${(inches % 36).toFixed(1)}`];
  },
  ODOMETER: (listed) => [
    `RESET AT ${listed.reset_at} DRIVE ${listed.miles_after_reset} MORE`,
    `MAIN ${listed.main} TRIP ${listed.trip} ${listed.total_miles} MILES IN ALL`,
  ],
};

for (const machine of PLAYED_MACHINES) {
  const suite = () => {
    // The NAVY case is for one fixed fleet, and ours hides a new one each time.
    const cases = JSON.parse(readText(ANSWERS)).cases.filter(({ program }) => program !== "NAVY");
    for (const listed of cases) {
      const { program, keys } = listed;
      test.runIf(isPlayed(program))(`${program} ${JSON.stringify(keys.slice(0, 24))}`, () => {
        const seconds = program === "ODOMETER" ? ODOMETER_SECONDS : undefined;
        const { printed, screen } = playOurs(program, machine, keys, { load: "install", seconds });
        expect(missingFrom(printed, TRUTH[program](listed)), screen.join("\n")).toEqual([]);
      });
    }
  };
  describeWithRoms(machine, `our programs' answers on the ${machine}`, suite, [ANSWERS]);
}
