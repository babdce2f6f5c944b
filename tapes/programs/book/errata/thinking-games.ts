import { DRAGON_SCROLLS, DRAGON_WIPES_ROW, type Errata } from "./erratum.ts";

export const THINKING_GAMES: Errata = {
  PYRAMID: [
    {
      at: { 350: "a4a6ea82" },
      kind: "fix",
      machines: ["vic20", "dragon"],
      reason: "These machines print a space before a number, which put each sum a column too far right.",
      replace: ["8-L", "7-L"],
    },
    {
      at: { 380: "92840602" },
      kind: "fix",
      machines: ["dragon"],
      reason: `${DRAGON_SCROLLS}, which took off the top of the pyramid as it stopped.`,
      replace: ["14", "11"],
    },
  ],
  DUNGEON: [
    {
      at: { 530: "2821efd7" },
      kind: "slip",
      reason: "The pause at 1400 lost a nought, and the game began again for ever.",
      append: "0",
    },
    { at: { 590: "b2904c4d" }, kind: "slip", reason: "GOTO lost its last letter.", replace: ["GOT ", "GOTO "] },
  ],
  CYNTHIA: [
    {
      at: { 180: "f6d59ef4" },
      kind: "fix",
      machines: ["dragon"],
      reason: `${DRAGON_WIPES_ROW}, so the answer was rubbed out at the end.`,
      replace: ["PRINT", "LET Y=7:GOSUB 1700"],
    },
    {
      at: { 150: "6092a2b2" },
      kind: "quirk",
      reason: "It compares five digits where four are meant. The answer is the same.",
    },
  ],
  DARRELL: [{ at: { 160: "f2f5aaac" }, kind: "quirk", reason: "It also offers a couple who are both aged 0." }],
  PRIMES: [
    {
      at: { 350: "069e6059" },
      kind: "fix",
      machines: ["spectrum", "vic20", "dragon"],
      reason:
        "SQR can fall just short of a whole root, so some squares were called prime: 961 on the Spectrum and the Dragon, 26569 on the VIC-20.",
      append: "+.01",
    },
    { at: { 280: "0d832911" }, kind: "quirk", reason: "It accepts 1 and calls it prime." },
  ],
  PALIN1: [
    {
      at: { 220: "a594b497" },
      kind: "slip",
      reason: "A stray colon parts PRINT from its text.",
      replace: [':"', ' "'],
    },
    { at: { 140: "085962ec" }, kind: "quirk", reason: "Each answer is printed over the one before." },
  ],
  PALIN2: [
    {
      at: { 160: "427ba183" },
      kind: "rebuilt",
      reason:
        "Two lines have run into one that is still good BASIC, and gave 121 as the answer. Squares with an odd number of digits must be passed over.",
      replace: ["IF N=", "IF L1>N THEN GOTO 200\n170 IF N>="],
    },
  ],
  STEPS: [
    {
      at: { 710: "a8a66cc7" },
      kind: "quirk",
      reason: "Drawing the board counts as a move, so the computer owns to 22 moves when it has made 21.",
    },
  ],
  AGE: [{ at: { 220: "560609e1" }, kind: "quirk", reason: "The text promises several answers. There is only one." }],
  CODES: [
    {
      at: { 270: "fa6ac2b2" },
      kind: "rebuilt",
      reason:
        "The printing of the coded message and the start of the decoding are lost. They are rebuilt from the worked example.",
      lines: `
        270 IF L>C THEN GOTO 220
        280 PRINT:FOR I=1 TO L:LET R=U(I)-64
        290 GOSUB 2500:PRINT R$;:NEXT I
        300 GOTO 380
        310 PRINT
        320 FOR I=1 TO K
        330 LET G=G+1:IF L<G THEN LET G=1`,
    },
    {
      at: { 370: "18c19023" },
      kind: "rebuilt",
      reason: "Everything after the middle of this line is lost: the end of the decoding loop.",
      replace: [/IF C.*/, "IF L>C THEN GOTO 320\n380 PRINT:PRINT:STOP"],
    },
    { at: { 190: "3916b487" }, kind: "quirk", reason: "A message of more than 24 characters ends in a BASIC error." },
  ],
};
