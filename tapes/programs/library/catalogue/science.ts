import ANYDAY from "../programs/ANYDAY.bas?raw";
import BRAKES from "../programs/BRAKES.bas?raw";
import CONVERT from "../programs/CONVERT.bas?raw";
import DICE from "../programs/DICE.bas?raw";
import FLYBALL from "../programs/FLYBALL.bas?raw";
import INTEREST from "../programs/INTEREST.bas?raw";
import MOON from "../programs/MOON.bas?raw";
import PINBALL from "../programs/PINBALL.bas?raw";
import SPEED from "../programs/SPEED.bas?raw";
import TEMPS from "../programs/TEMPS.bas?raw";
import type { Entry } from "./entry.ts";

export const SCIENCE: readonly Entry[] = [
  {
    id: "PINBALL",
    title: "Pinball",
    description:
      "Sixty-four balls bounce through six rows of pins, and pile up much as Pascal's triangle says they will.",
    keys: "None: just watch.",
    master: PINBALL,
  },
  {
    id: "MOON",
    title: "Moon",
    description: "Draws the Moon as it stands on any date, to within a day.",
    keys: "The day, month and year, each with Enter.",
    demoKeys: "25\n7\n1969\n",
    master: MOON,
  },
  {
    id: "DICE",
    title: "Tumbledice",
    description: "Throws two dice 180 times, and charts the totals against the odds.",
    keys: "None: just watch.",
    master: DICE,
  },
  {
    id: "ANYDAY",
    title: "Anyday",
    description: "Tells you the weekday of any date, and how far off it is.",
    keys: "Today's day, month and year, then the other date's, each with Enter.",
    demoKeys: "1\n1\n1984\n20\n7\n1969\n",
    master: ANYDAY,
  },
  {
    id: "FLYBALL",
    title: "Fly Ball",
    description: "A ball goes straight up. Estimate its height, its time aloft and its speed, then watch it fly.",
    keys: "A number, then Enter.",
    master: FLYBALL,
  },
  {
    id: "BRAKES",
    title: "Fast Brakes",
    description: "Shows how far a car goes while you think, and then while you brake.",
    keys: "A speed, then Enter.",
    demoKeys: "100\n",
    master: BRAKES,
  },
  {
    id: "INTEREST",
    title: "Pay As You Go",
    description: "Sets simple interest beside compound, and says when a loan would reach a million.",
    keys: "The loan, the rate and the years, each with Enter.",
    demoKeys: "25000\n8\n50\n",
    master: INTEREST,
  },
  {
    id: "TEMPS",
    title: "Hot and Cold",
    description: "Converts a temperature, and finds something to compare it with.",
    keys: "A or B, then the temperature and Enter.",
    demoKeys: "A37\n",
    master: TEMPS,
  },
  {
    id: "CONVERT",
    title: "Conversion",
    description: "Turns yards, feet and inches into metric lengths, and back.",
    keys: "A or B, then three numbers, each with Enter.",
    demoKeys: "B2\n0\n0\n",
    master: CONVERT,
  },
  {
    id: "SPEED",
    title: "Average Speed",
    description: "Works out how fast a journey really was, even one that ran past midnight.",
    keys: "Hours and minutes for each end, then the miles, each with Enter.",
    demoKeys: "8\n15\n9\n0\n12\n",
    master: SPEED,
  },
];
