import { hasPrinted, isOver, range, type Scripted } from "./scripted.ts";

const letter = (number: number) => String.fromCharCode(64 + number);

export const WORDS: Record<string, Scripted> = {
  CANUTE: {
    *script(game) {
      yield "\n";
      yield `ZZQ${[...new Set(game.variable("K$"))].join("")}`;
    },
    prints: ["=-=-=-=-=-=-=-=-=-=-Q", "THE KING IS SAVED!"],
  },
  CODE: {
    *script(game) {
      yield "\nAA";
      while (!isOver(game)) {
        const plain = game.array("G").find(Boolean);
        yield letter(game.array("C")[plain]) + letter(plain);
      }
    },
    prints: ["WRONG GUESSES: 1", "CODE CRACKED!"],
  },
  ANAGRAM: {
    *script(game) {
      yield "0\nXX\n";
      while (!isOver(game)) yield `${game.variable("R$")}\n`;
    },
    prints: ["NO, TRY AGAIN", "YOU SOLVED 4 OF 4"],
  },
  JOTTO: {
    script: "LLAMA\nSMALL\nCAT\nHELLO\nLLAMA\n",
    prints: ["SMALL SCORE 4", "HELLO SCORE 2", "FOUND ON TURN 3"],
  },
  WORDKING: {
    *script(game) {
      let left = range(1, 26).map(letter);
      while (left.length > 1) {
        const offered = left.slice(0, Math.min(11, left.length >> 1));
        const gift = offered.join("") + offered[0];
        yield `${gift}\n`;
        left = hasPrinted(game, `YES TO ${gift}`) ? offered : left.slice(offered.length);
      }
      yield `${left[0]}\n`;
    },
    prints: [/ARISE,SIR[A-Z]/],
  },
  LASTWORD: {
    script: `2${"BAT BATS CARS CATS BATS HATS MATS OATS PATS RATS VATS EATS VATE".replaceAll(" ", "\n")}\n\n\n`,
    prints: ["FOUR LETTERS, PLEASE", "CHANGE ONE LETTER", "THAT HAS BEEN USED", "NEW LETTER 4", /PLAYER[12]WINS/],
  },
  WORDGRID: {
    script: range(0, 48)
      .map((move) => `${(move % 7) + 1}${letter((move % 26) + 1)}${move % 2 ? 1 : 3}\n`)
      .join(""),
    prints: ["PLAYER 1 SCORED 75", "PLAYER 2 SCORED 24", "PLAYER 1 WINS"],
  },
  LETTERS: {
    script:
      range(0, 25)
        .map((move) => `${move % 2 ? "E" : ""}${(move % 5) + 1}${(Math.floor(move / 5) % 5) + 1}`)
        .join("") + `4\n${"10\n3\n".repeat(5)}`,
    prints: ["YOUR SCORE IS 65", "EXCELLENT!"],
  },
  CODES: { script: "CONE TWO\n3\nYDWEOOTN/\n3\n", prints: ["IN CODE IT IS WEOOTN/", "DECODED, IT IS ONE/TWO"] },
};
