import AGE from "../programs/AGE.bas?raw";
import BASIL from "../programs/BASIL.bas?raw";
import CYNTHIA from "../programs/CYNTHIA.bas?raw";
import DARRELL from "../programs/DARRELL.bas?raw";
import EMPLOY from "../programs/EMPLOY.bas?raw";
import ERNEST from "../programs/ERNEST.bas?raw";
import NOUGAT from "../programs/NOUGAT.bas?raw";
import ODOMETER from "../programs/ODOMETER.bas?raw";
import PALIN1 from "../programs/PALIN1.bas?raw";
import PALIN2 from "../programs/PALIN2.bas?raw";
import PRIMES from "../programs/PRIMES.bas?raw";
import TWELVE from "../programs/TWELVE.bas?raw";
import type { Entry } from "./entry.ts";

export const SOLVERS: readonly Entry[] = [
  {
    id: "ODOMETER",
    title: "Odometer",
    description:
      "Finds when to reset a car's trip meter so that the two meters show all ten digits as soon as possible.",
    keys: "The mileage, then Enter.",
    demoKeys: "132456\n",
    master: ODOMETER,
  },
  {
    id: "PRIMES",
    title: "Primes",
    description: "Tests any number below a million, and shows a factor if it has one.",
    keys: "A number, then Enter. 0 ends.",
    demoKeys: "1983\n",
    master: PRIMES,
  },
  {
    id: "BASIL",
    title: "Basil's Torn Square",
    description: "Finds the four-digit square whose halves are both squares.",
    keys: "None: it finds the answer by itself.",
    master: BASIL,
  },
  {
    id: "CYNTHIA",
    title: "Cynthia's Square",
    description: "Finds the four-digit number that ends its own square, growing it a digit at a time.",
    keys: "None: it finds the answer by itself.",
    master: CYNTHIA,
  },
  {
    id: "DARRELL",
    title: "Darrell's Age",
    description: "Finds two ages, each the other reversed, whose sum is eleven times the gap.",
    keys: "None: it finds the answer by itself.",
    master: DARRELL,
  },
  {
    id: "ERNEST",
    title: "Ernest's Exam Deal",
    description: "Finds the exam score at which rewards and fines cancel out.",
    keys: "None: it finds the answer by itself.",
    master: ERNEST,
  },
  {
    id: "PALIN1",
    title: "Mirror Squares",
    description: "Finds the first three squares that are palindromes although their roots are not.",
    keys: "None: it finds the answer by itself.",
    master: PALIN1,
  },
  {
    id: "PALIN2",
    title: "An Even Mirror",
    description: "Finds the first square that is a palindrome with an even number of digits.",
    keys: "None: it finds the answer by itself.",
    master: PALIN2,
  },
  {
    id: "TWELVE",
    title: "The Root of Twelve",
    description: "Puts digits for the letters of TWELVE, and looks for a square root that spells a word.",
    keys: "None: it finds the answer by itself.",
    master: TWELVE,
  },
  {
    id: "AGE",
    title: "The Chairman's Age",
    description: "The first of three clues to a crossnumber: an age and a year of birth, both prime.",
    keys: "None: it finds the answer by itself.",
    master: AGE,
  },
  {
    id: "NOUGAT",
    title: "Pieces of Nougat",
    description: "The second crossnumber clue: a number and its square, which leaves two answers.",
    keys: "None: it finds the answer by itself.",
    master: NOUGAT,
  },
  {
    id: "EMPLOY",
    title: "The Workforce",
    description: "The last crossnumber clue, which settles the one before: a staff that has doubled five times.",
    keys: "None: it finds the answer by itself.",
    master: EMPLOY,
  },
];
