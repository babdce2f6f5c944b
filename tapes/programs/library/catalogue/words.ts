import ANAGRAM from "../programs/ANAGRAM.bas?raw";
import CANUTE from "../programs/CANUTE.bas?raw";
import CODE from "../programs/CODE.bas?raw";
import CODES from "../programs/CODES.bas?raw";
import JOTTO from "../programs/JOTTO.bas?raw";
import LASTWORD from "../programs/LASTWORD.bas?raw";
import LETTERS from "../programs/LETTERS.bas?raw";
import WORDGRID from "../programs/WORDGRID.bas?raw";
import WORDKING from "../programs/WORDKING.bas?raw";
import { terse } from "../terse.ts";
import type { Entry } from "./entry.ts";

export const WORDS: readonly Entry[] = [
  {
    id: "CANUTE",
    title: "Canute",
    description: "Guess the word before the tide covers the king. A friend can set it, or the computer will.",
    keys: "A word and Enter, or Enter alone; then letters.",
    demoKeys: "\nEAZQ",
    master: CANUTE,
  },
  {
    id: "CODE",
    title: "Code",
    description:
      "Crack a message in which each letter stands for another. A friend can write it, or the computer picks a proverb.",
    keys: "Up to three lines, or Enter alone; then a code letter and your guess at it. ? gives up.",
    demoKeys: "\n",
    master: CODE,
    editions: { vic20: terse(CODE) },
  },
  {
    id: "ANAGRAM",
    title: "Anagram",
    description: "Unscramble up to ten of a friend's words, or four of the computer's.",
    keys: "How many words, or 0; then words, each with Enter. Enter alone gives one up.",
    demoKeys: "0\n",
    master: ANAGRAM,
    editions: { vic20: terse(ANAGRAM) },
  },
  {
    id: "JOTTO",
    title: "Jotto",
    description: "Find a secret word, knowing only how many of its letters each guess contains.",
    keys: "A word and Enter, or Enter alone; then guesses. Enter alone gives up.",
    demoKeys: "APPLE\nLEMON\nPEACH\n",
    master: JOTTO,
  },
  {
    id: "WORDKING",
    title: "Wordking",
    description: "The king takes only gifts that contain his pet letter. Name it before his anger reaches 30.",
    keys: "A gift, or a single letter as your guess; then Enter.",
    demoKeys: "GOLD\nSILVER\nYACHT\n",
    master: WORDKING,
  },
  {
    id: "LASTWORD",
    title: "Lastword",
    description: "Two to six players build a word ladder. The last who can add a rung wins.",
    keys: "The number of players; then four letters and Enter. Enter alone passes.",
    demoKeys: "2COLD\nCORD\nCARD\nWARD\n",
    master: LASTWORD,
    editions: { vic20: terse(LASTWORD) },
  },
  {
    id: "WORDGRID",
    title: "Wordgrid",
    description:
      "Two players drop letters into a grid, and score 1, 3, 5, 10 or 20 for each new word of three to seven letters.",
    keys: "A column, a letter, then the points and Enter.",
    demoKeys: "3C0\n4A0\n5T1\n",
    master: WORDGRID,
  },
  {
    id: "LETTERS",
    title: "Letters",
    description: "Fill a grid with words, across and down, when the computer picks every other letter.",
    keys: "A row and a column for each letter; at the end, each line's points and Enter.",
    demoKeys: "11A12",
    master: LETTERS,
  },
  {
    id: "CODES",
    title: "Codemaker",
    description: "Scramble a message by counting round it with a key number, or unscramble one.",
    keys: "C or D, the message and Enter, then the key and Enter.",
    demoKeys: "CMEET AT NOON\n5\n",
    master: CODES,
  },
];
