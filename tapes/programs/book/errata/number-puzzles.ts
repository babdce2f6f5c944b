import type { Errata } from "./erratum.ts";

export const NUMBER_PUZZLES: Errata = {
  HIGHLOW: [
    {
      at: { 330: "c3d50828", 340: "325a3af1" },
      kind: "rebuilt",
      reason:
        "All but the closing lines is lost, with the notes. The guessing is rebuilt to suit them; the range of 1 to 100 is our choice.",
      lines: `
        100 REM HIGHLOW
        110 GOSUB 1100:PRINT "      HIGH-LOW"
        120 LET T=2:GOSUB 1400:GOSUB 2800
        130 LET G=0:LET N=100:GOSUB 1300
        140 PRINT:PRINT "I HAVE A NUMBER"
        150 PRINT "FROM 1 TO 100"
        200 PRINT:PRINT "YOUR GUESS ";
        210 GOSUB 2100:LET G=G+1
        300 IF K=R THEN GOTO 350
        310 IF R>K THEN PRINT "TOO LOW"
        320 IF R<K THEN PRINT "TOO HIGH"`,
    },
  ],
  MAGIC: [
    {
      at: { 700: "8fc3fb02" },
      kind: "fix",
      machines: ["dragon"],
      reason: "As it stopped, the Dragon rubbed out the last row of the finished square.",
      replace: ["STOP", "LET Y=12:GOSUB 1700:STOP"],
    },
    { at: { 620: "6a2a9208" }, kind: "quirk", reason: "A row outside 1 to 4 ends in a BASIC error." },
  ],
  MINDREAD: [{ at: { 190: "d515ba5e" }, kind: "slip", reason: "LET lost its last letter.", replace: ["LE ", "LET "] }],
  RESCUE: [
    {
      at: { 220: "1a6990dd" },
      kind: "quirk",
      reason: "Some ranges above 3 fit two sizes of squadron, and only one of them is marked right.",
    },
  ],
  SWAP: [
    { at: { 180: "78cd290a" }, kind: "quirk", reason: "It counts one move more than you made." },
    { at: { 260: "461e72b4" }, kind: "quirk", reason: "Reversing more than six ends in a BASIC error." },
  ],
  ANYDAY: [
    {
      at: { 470: "36355b44" },
      kind: "rebuilt",
      reason: "Three lines that choose the tense have run into one. The first two words are our guess.",
      lines: `
        470 IF T2>T1 THEN PRINT "WILL BE"
        480 IF T2=T1 THEN PRINT "IS"
        490 IF T2<T1 THEN PRINT "WAS"`,
    },
    {
      at: { 320: "8bdffb09" },
      kind: "quirk",
      reason: "It takes 1800, 1900 and 2100 for leap years, so it is right only from March 1900 to February 2100.",
    },
    {
      at: { 390: "b96c6b38" },
      kind: "quirk",
      reason: "Years are reckoned at 365 days, so the interval gains a day every four years.",
    },
  ],
  MASTER: [
    {
      at: { 230: "700a612f" },
      kind: "fix",
      reason: "A repeated digit was tried again without being drawn again, which hung 31% of games.",
      replace: ["190", "180"],
    },
    {
      at: { 580: "900467a6" },
      kind: "quirk",
      reason: "The message names 20 guesses even when the variation allows 10.",
    },
  ],
  STARS: [
    {
      at: { 310: "e8e958c8" },
      kind: "quirk",
      reason: "The footnote calls the star a power. It is an ordinary multiplication.",
    },
  ],
};
