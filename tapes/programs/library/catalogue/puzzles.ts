import DUNGEON from "../programs/DUNGEON.bas?raw";
import GOVERNOR from "../programs/GOVERNOR.bas?raw";
import HIGHLOW from "../programs/HIGHLOW.bas?raw";
import MAGIC from "../programs/MAGIC.bas?raw";
import MASTER from "../programs/MASTER.bas?raw";
import MINDREAD from "../programs/MINDREAD.bas?raw";
import NUMBERDROP from "../programs/NUMBERDROP.bas?raw";
import PICKUP from "../programs/PICKUP.bas?raw";
import PYRAMID from "../programs/PYRAMID.bas?raw";
import RESCUE from "../programs/RESCUE.bas?raw";
import SQUARES from "../programs/SQUARES.bas?raw";
import STARS from "../programs/STARS.bas?raw";
import STEPS from "../programs/STEPS.bas?raw";
import SWAP from "../programs/SWAP.bas?raw";
import type { Entry } from "./entry.ts";

export const PUZZLES: readonly Entry[] = [
  {
    id: "SQUARES",
    title: "Squares",
    description: "The fifteen puzzle, with letters. Every shuffle can be solved.",
    keys: "U, D, L and R slide a tile up, down, left or right. Q gives up.",
    master: SQUARES,
  },
  {
    id: "NUMBERDROP",
    title: "Numberdrop",
    description:
      "Deal numbers onto four rows so that each makes exactly 21. A bin holds five that you do not want yet.",
    keys: "A to D choose a row, R the bin, and Q quits.",
    demoKeys: "ABRCDR",
    master: NUMBERDROP,
  },
  {
    id: "MASTER",
    title: "Mastermind",
    description:
      "Break a code of three different digits. The marks say how many are in the right place, and how many in the wrong one.",
    keys: "Three digits from 1 to 9.",
    demoKeys: "123456789",
    master: MASTER,
  },
  {
    id: "SWAP",
    title: "Swap",
    description: "Sort six columns, when all that you can do is turn over the first few.",
    keys: "2 to 6 reverses that many.",
    master: SWAP,
  },
  {
    id: "PICKUP",
    title: "Pickup Sticks",
    description: "Take up to seven of 21 sticks, and leave the last for the computer. One first move wins.",
    keys: "1 to 7 takes that many.",
    master: PICKUP,
  },
  {
    id: "STEPS",
    title: "Steps and Leaps",
    description: "Reverse six counters by stepping into the gap or leaping one counter. It can be done in 21 moves.",
    keys: "1 to 6 moves that counter. S shows the solution.",
    master: STEPS,
  },
  {
    id: "DUNGEON",
    title: "Dungeon",
    description:
      "A princess and a monster wind through the same 81 cells. Choose how far each goes in a turn, so that they never meet.",
    keys: "A digit for the princess, then one for the monster.",
    demoKeys: "25",
    master: DUNGEON,
  },
  {
    id: "MAGIC",
    title: "Magic Squares",
    description: "Open the safe by filling in a square whose rows, columns and diagonals all make 34.",
    keys: "A column, a row, then the number and Enter.",
    master: MAGIC,
  },
  {
    id: "HIGHLOW",
    title: "High-Low",
    description: "Find a number from 1 to 100 in seven guesses. Halving always does it.",
    keys: "A number, then Enter.",
    demoKeys: "50\n25\n75\n",
    master: HIGHLOW,
  },
  {
    id: "STARS",
    title: "Star Course",
    description: "Find your base among 100 sectors. The fewer the stars, the nearer you are.",
    keys: "A number, then Enter.",
    demoKeys: "50\n25\n75\n",
    master: STARS,
  },
  {
    id: "MINDREAD",
    title: "Mindread",
    description: "Think of a number, give three remainders, and the computer names it.",
    keys: "A digit for each remainder, then Y or N.",
    demoKeys: "12",
    master: MINDREAD,
  },
  {
    id: "PYRAMID",
    title: "Pyramid Race",
    description:
      "Neighbours add up, row by row, to one digit at the top. To win the race, add the ends to three times the fourth and seventh.",
    keys: "Ten digits, then S.",
    demoKeys: "3141592653S",
    master: PYRAMID,
  },
  {
    id: "GOVERNOR",
    title: "The Dishonest Governor",
    description: "One of five governors sends light silver. A single weighing shows which.",
    keys: "1 to 5 accuses that governor.",
    master: GOVERNOR,
  },
  {
    id: "RESCUE",
    title: "Air Rescue",
    description:
      "Planes top one another up in the air and turn back. Work out how many it takes to send one far enough.",
    keys: "A number, then Enter.",
    master: RESCUE,
  },
];
