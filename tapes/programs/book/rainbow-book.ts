/** What we know of The Rainbow Book of BASIC Programs (1984), besides its errata. The words are our own. */

export const RAINBOW_TITLE = "The Rainbow Book of BASIC Programs";

const NO_KEYS = "None: it runs by itself.";
const NUMBERS = "Type each number that it asks for, and Enter.";

/** The book leads into each program with a story, which says little in the room that a card has. */
export const RAINBOW_PROGRAMS: Readonly<Record<string, readonly [description: string, keys: string] | undefined>> = {
  BOMBER: ["Flatten the city before your sinking ship flies into it.", "Space drops a bomb."],
  FISH: [
    "Find a fish in three dimensions, from hints after each cast.",
    "Press three digits, 1 to 9: west to east, south to north, and the depth.",
  ],
  NAVY: [
    "Bomb the squares of a map until the hidden fleet is sunk.",
    "Press a row, 1 to 6, and then a column, A to H.",
  ],
  HITMISS: ["Land ten shells on a target by judging the gun's angle.", "Type an angle, up to 90, and Enter."],
  FRUIT: ["Bet on three reels until you break the bank, or it breaks you.", "Type your bet, and Enter."],
  GOLF: [
    "Sink nine holes with shots that go in a zig and then a zag.",
    "Type the zig and Enter, then the zag and Enter: each from 0 to 9.",
  ],
  ROADRACE: ["Keep your car on a winding road for as long as you can.", "Z steers left, and X right."],
  SQUASH: ["Keep a bouncing ball in play with your bat.", "Z moves left, and X right."],
  XMAS: ["Drop ten presents down the chimney from a passing sleigh.", "Space drops a present."],
  ZOMBIES: [
    "Lead the zombies into the quicksand before they reach you.",
    "1 to 9 move you, laid out as on a telephone: 2 is up, 4 left, 6 right, 8 down, and 5 stays.",
  ],
  PYRAMID: [
    "Race the machine to the tip of a pyramid of added digits.",
    "Press ten digits, 0 to 9, and then S to start.",
  ],
  DUNGEON: [
    "Choose two strides so that the princess never meets the monster.",
    "Press a digit for the princess's move, and one for the monster's.",
  ],
  BASIL: ["Searches for the answer to the first of four puzzles in arithmetic.", NO_KEYS],
  CYNTHIA: ["Searches for the answer to the second of four puzzles in arithmetic.", NO_KEYS],
  DARRELL: ["Works out some ages: the third of four puzzles in arithmetic.", NO_KEYS],
  ERNEST: ["Works out an exam's marks: the last of four puzzles in arithmetic.", NO_KEYS],
  PRIMES: ["Says whether a number is prime.", "Type a number, and Enter."],
  PALIN1: ["A first search among squares for numbers that read the same both ways.", NO_KEYS],
  PALIN2: ["A second search among squares for numbers that read the same both ways.", NO_KEYS],
  STEPS: ["Reverse a row of counters by stepping and jumping.", "1 to 6 move a counter, and S shows the solution."],
  AGE: ["Finds an age and a year of birth for a crossword of numbers.", "Any key goes on from an answer."],
  NOUGAT: ["Finds how many sweets a box holds, for a crossword of numbers.", NO_KEYS],
  EMPLOY: ["Finds the size of a firm's staff, for a crossword of numbers.", NO_KEYS],
  TWELVE: ["Hunts for a square whose digits fit the letters of TWELVE.", "Any key looks for the next answer."],
  CODES: [
    "Puts a message into a secret cipher, or takes it out again.",
    "Press C to encode or D to decode. Type the message and Enter, then a number and Enter.",
  ],
  HIGHLOW: ["Guess a number from 1 to 100, being told only too high or too low.", "Type a guess, and Enter."],
  MAGIC: [
    "Fill the gaps in a square so that every line adds up to 34.",
    "Type a column, A to D, then a row, then a number, with Enter after each.",
  ],
  MINDREAD: [
    "The machine works out your number from three remainders.",
    "Type each remainder, and Enter. Then Y says that it is right, and N that it is not.",
  ],
  RESCUE: ["Work out how many planes and refuellings a long flight takes.", NUMBERS],
  SWAP: ["Sort a row of numbers by turning round the first few at a time.", "Type how many to reverse, and Enter."],
  ANYDAY: [
    "Gives the weekday of any date, and how far off it is.",
    "Type the day, the month and the year, with Enter after each.",
  ],
  GOVERNOR: [
    "Tell from one weighing which governor sent short measure.",
    "Type a governor's number, 1 to 5, and Enter.",
  ],
  MASTER: ["Break a code of three digits within twenty guesses.", "Type three digits, and Enter."],
  PICKUP: ["Take sticks in turn with the machine, and leave it the last.", "Type how many you take, and Enter."],
  STARS: ["Close in on a hidden number, guided by rows of stars.", "Type a guess from 1 to 100, and Enter."],
  CONVERT: [
    "Turns yards, feet and inches into metric lengths, and back.",
    "Press A or B. Then type each number, and Enter.",
  ],
  SPEED: ["Gives a journey's average speed from its times and its length.", NUMBERS],
  FLYBALL: ["A quiz on how high a ball rises, and how long it stays up.", NUMBERS],
  TEMPS: ["Turns Celsius into Fahrenheit, and back.", "Press A or B. Then type the temperature, and Enter."],
  DICE: ["Rolls two dice many times, and shows how often each total came.", NO_KEYS],
  BRAKES: ["Shows how far a car goes before it can stop.", "Type a speed in km/h, and Enter."],
  INTEREST: ["Compares what a loan costs at simple and at compound interest.", NUMBERS],
  MOON: ["Gives the age of the moon on any date.", "Type the day, the month and the year, with Enter after each."],
  PINBALL: ["Drops balls through rows of pins, and compares the heaps with Pascal's triangle.", NO_KEYS],
  CANUTE: [
    "Guess a friend's word letter by letter, before the tide covers the king.",
    "One player types a word, and Enter. The other presses letters, A to Z.",
  ],
  LASTWORD: [
    "Take turns to change one letter of a word, until only one player can.",
    "Type each answer, and Enter. Enter alone passes.",
  ],
  CODE: [
    "Crack a friend's message, in which every letter stands for another.",
    "One player types a message, and Enter. The other presses a letter of the cipher, then types what it stands for, and Enter.",
  ],
  WORDGRID: [
    "Two players drop letters into a grid, and score the words that they make.",
    "Type a column, 1 to 7, then a letter, then your score, with Enter after each.",
  ],
  ANAGRAM: [
    "Unscramble the words that a friend has typed in.",
    "Type each answer, and Enter. Any key goes on to the next word.",
  ],
  WORDKING: [
    "Find the king's favourite letter from the gifts that he accepts.",
    "Type a gift, and Enter. Press Y if you know the letter, or N to try another gift.",
  ],
  JOTTO: ["Deduce a friend's secret word from the score that each guess gets.", "Type each word, and Enter."],
  SQUARES: ["Slide the tiles of a square back into order.", "U slides a tile up, D down, L left and R right."],
  LETTERS: [
    "Place letters, yours and the machine's, to make words in a square of five.",
    "Type each letter, line and column, with Enter after each.",
  ],
};
