import BOMBER from "../programs/BOMBER.bas?raw";
import COINDROP from "../programs/COINDROP.bas?raw";
import COINDROP_SPECTRUM from "../programs/COINDROP.spectrum.bas?raw";
import FISH from "../programs/FISH.bas?raw";
import FRUIT from "../programs/FRUIT.bas?raw";
import GOLF from "../programs/GOLF.bas?raw";
import HITMISS from "../programs/HITMISS.bas?raw";
import NAVY from "../programs/NAVY.bas?raw";
import ROADRACE from "../programs/ROADRACE.bas?raw";
import SQUASH from "../programs/SQUASH.bas?raw";
import XMAS from "../programs/XMAS.bas?raw";
import ZOMBIES from "../programs/ZOMBIES.bas?raw";
import type { Entry } from "./entry.ts";

export const ARCADE: readonly Entry[] = [
  {
    id: "BOMBER",
    title: "Bomber",
    description:
      "Your ship sinks lower with every pass. Flatten three cities, tallest towers first, so that you can land.",
    keys: "Space or 0 drops a bomb.",
    master: BOMBER,
  },
  {
    id: "COINDROP",
    title: "Coin Drop",
    description:
      "Let a coin fall through the pins. A channel pays out when it holds five, but the fourth swallows everything.",
    keys: "Space drops the coin, Z or X nudges it once, and Q stops.",
    master: COINDROP,
    editions: { spectrum: COINDROP_SPECTRUM },
  },
  {
    id: "ZOMBIES",
    title: "Zombies",
    description: "Four zombies (Z) walk straight at you (H). Keep the quicksand (O) between you and them.",
    keys: "1 to 9 move, laid out like a telephone: 2 is up, 8 is down, and 5 stands still.",
    master: ZOMBIES,
  },
  {
    id: "ROADRACE",
    title: "Roadrace",
    description: "Drive 240 km down a road that winds and narrows. The tenth crash ends your rally.",
    keys: "Z steers left and X right.",
    master: ROADRACE,
  },
  {
    id: "SQUASH",
    title: "Squash",
    description: "Keep the ball in play. Fifteen returns win the game, and you have three balls.",
    keys: "Z moves the bat left and X right.",
    master: SQUASH,
  },
  {
    id: "XMAS",
    title: "Xmas",
    description:
      "Drop ten gifts down ten chimneys from a sleigh that will not stop. Let go early: they fall at a slant.",
    keys: "Space or 0 drops a gift.",
    master: XMAS,
  },
  {
    id: "GOLF",
    title: "Zigzag Golf",
    description:
      "Nine holes, with one odd stroke: so many steps up and to the right, then so many down and to the right.",
    keys: "A digit for the zig, then one for the zag.",
    demoKeys: "34",
    master: GOLF,
  },
  {
    id: "HITMISS",
    title: "Hit or Miss",
    description: "Ten shells, ten targets, and only the angle of the barrel to choose. Never fire straight up.",
    keys: "An angle from 1 to 90, then Enter.",
    demoKeys: "20\n",
    master: HITMISS,
  },
  {
    id: "NAVY",
    title: "Swiss Navy",
    description:
      "Five ships lie hidden among the hills, none alongside another. Sink them all before you fly into both mountains.",
    keys: "A row, 1 to 6, then a column, A to H.",
    demoKeys: "2B3E5C4G",
    master: NAVY,
  },
  {
    id: "FRUIT",
    title: "Fruit Machine",
    description: "Turn $10 into $101 on a machine whose odds are exactly fair.",
    keys: "A bet, then Enter. 0 walks away.",
    demoKeys: "2\n",
    master: FRUIT,
  },
  {
    id: "FISH",
    title: "Stupid Fish",
    description:
      "The fish bites only if the hook lands on its nose. The sonar says which way to go; four casts are always enough.",
    keys: "Three digits: west to east, south to north, and depth.",
    demoKeys: "555373",
    master: FISH,
  },
];
