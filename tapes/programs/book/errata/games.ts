import { DRAGON_SCROLLS, DRAGON_WIPES_ROW, type Errata, HOLD_CURSOR } from "./erratum.ts";

const TOO_LONG_FOR_VIC = "The line is longer than the 88 characters that the VIC-20 lets you type, so it is split.";
const SPACE_BAR_ONLY = "The text offers the zero key as well, but only the space bar works.";

export const GAMES: Errata = {
  BOMBER: [
    {
      at: { 330: "a699e202" },
      kind: "rebuilt",
      reason: "The end of the line is lost, with the NEXT of the loop that flashes the wreck.",
      append: ' " *** ":GOSUB 1400:NEXT I',
    },
    {
      at: { 180: "26df29b4" },
      kind: "fix",
      machines: ["dragon"],
      reason: `${DRAGON_SCROLLS}, and the ground floor is lost.`,
      replace: [":PRINT:", ":"],
    },
    {
      at: { 200: "c6a0bed1", 320: "d7660f85", 340: "eb544e08" },
      kind: "fix",
      machines: ["dragon"],
      reason: `${DRAGON_WIPES_ROW}, which hides the towers ahead of the ship.`,
      replace: HOLD_CURSOR,
    },
    { at: { 280: "129c59dc" }, kind: "quirk", reason: SPACE_BAR_ONLY },
  ],
  FISH: [
    {
      at: { 240: "352fe63f", 270: "66675af7" },
      kind: "rebuilt",
      reason: "Most of the sonar's report is lost. It is rebuilt from the line notes and the directions that survive.",
      lines: `
        240 IF B>E THEN PRINT "NORTH";
        250 IF B<E THEN PRINT "SOUTH";
        270 IF A>D THEN PRINT "WEST";
        280 IF C=F THEN GOTO 320
        290 PRINT ", ";
        300 IF C>F THEN PRINT "DOWN";
        310 IF C<F THEN PRINT "UP";`,
    },
  ],
  NAVY: [
    {
      at: { 160: "808c915e", 170: "f38a8507", 180: "d7a28fc8", 190: "07c5a114", 200: "ed21e27a", 210: "bdf4d03f" },
      kind: "rebuilt",
      reason:
        "The map has seven columns where eight are read, and the battleship is a square short. Column E is our guess.",
      replace: [/^DATA (?:\d,){4}/, "$&0,"],
    },
    {
      at: { 160: "808c915e" },
      kind: "rebuilt",
      reason: "The battleship's fourth square goes in the new column.",
      replace: ["1,0,", "1,1,"],
    },
  ],
  HITMISS: [
    { at: { 200: "8038dc53" }, kind: "quirk", reason: "A crew that shoots itself carries on with the next target." },
    {
      at: { 220: "4add2bc0" },
      kind: "quirk",
      reason: "A shell scores within 375 m of the target; the text says 250 m.",
    },
  ],
  FRUIT: [
    {
      at: { 110: "9d85d325" },
      kind: "fix",
      machines: ["spectrum"],
      reason: "On the Spectrum this makes one string of four letters, so each fruit showed only its initial.",
      replace: ["(4)", "(4,6)"],
    },
    {
      at: { 210: "f2d01583" },
      kind: "fix",
      reason: "The third reel was never spun: it copied the second, and the prize for a pair could not be won.",
      replace: [":LET R3", "\n215 GOSUB 1300:LET R3"],
    },
    { at: { 250: "aa31103a" }, kind: "quirk", reason: "The text calls the odds even, but they favour the player." },
  ],
  GOLF: [
    {
      at: { 200: "f31fb46e", 220: "c2392a49" },
      kind: "fix",
      machines: ["dragon"],
      reason:
        "A high or low ball leaves the Dragon's 16 rows and stops the game with ?FC ERROR. It is now drawn at the edge.",
      replace: [/GOSUB 1700/g, "GOSUB 400"],
      lines: `
        400 LET V=Y:IF V<0 THEN LET Y=0
        410 IF V>15 THEN LET Y=15
        420 GOSUB 1700:LET Y=V:RETURN`,
    },
    {
      at: { 200: "f31fb46e", 220: "c2392a49" },
      kind: "fix",
      machines: ["dragon"],
      reason: `${DRAGON_WIPES_ROW}, so the ball rubbed out the hole.`,
      replace: HOLD_CURSOR,
    },
    {
      at: { 140: "2405ed2f" },
      kind: "fix",
      machines: ["vic20"],
      reason: TOO_LONG_FOR_VIC,
      replace: [":IF", "\n145 IF"],
    },
    {
      at: { 150: "9afe0188" },
      kind: "fix",
      machines: ["vic20"],
      reason: TOO_LONG_FOR_VIC,
      replace: [":LET X=1", "\n155 LET X=1"],
    },
    {
      at: { 200: "f31fb46e" },
      kind: "fix",
      machines: ["vic20"],
      reason: TOO_LONG_FOR_VIC,
      replace: [":LET X", "\n205 LET X"],
    },
    {
      at: { 220: "c2392a49" },
      kind: "fix",
      machines: ["vic20"],
      reason: TOO_LONG_FOR_VIC,
      replace: [":LET X", "\n225 LET X"],
    },
    {
      at: { 170: "4560ba6a" },
      kind: "quirk",
      reason: "Shots are not checked: one far above 9 can end in a BASIC error.",
    },
  ],
  ROADRACE: [
    {
      at: { 240: "bade8c7e" },
      kind: "rebuilt",
      reason:
        "Everything after the middle of this line is lost. It is rebuilt from the line notes; the wording is ours.",
      replace: [/IF B>A.*/, "IF B>X1 AND B<X1+5 THEN GOTO 260"],
      lines: `
        250 LET C=C+1:LET Z=20:GOSUB 2400
        260 LET G=G+1:LET T=.4:GOSUB 1400
        270 IF C<10 THEN GOTO 160
        280 GOSUB 1200:PRINT "THE RACE IS OVER":PRINT
        290 PRINT "DISTANCE ";STR$(G);" KM":PRINT
        300 IF G>150 THEN PRINT "A CHAMPION DRIVE":GOTO 330
        310 IF G>50 THEN PRINT "A STEADY DRIVE":GOTO 330
        320 PRINT "BACK TO L-PLATES"
        330 PRINT:STOP`,
    },
    {
      at: { 230: "e282bed6" },
      kind: "fix",
      machines: ["spectrum"],
      reason:
        "The Spectrum scrolls only when something more is printed, so the road stood still. The POKE keeps scroll? away.",
      lines: "230 POKE 23692,255:PRINT:PRINT",
    },
    {
      at: { 140: "e93f920f" },
      kind: "fix",
      machines: ["vic20"],
      reason:
        "The VIC-20's subroutine prints a row lower than it is asked to, so the road scrolled two rows at a time.",
      append: ":LET D=D-1",
    },
  ],
  SQUASH: [
    {
      at: { 220: "1cb0b886" },
      kind: "rebuilt",
      reason:
        "The first half is lost, with its notes. The court and the ball are rebuilt to suit the lines that survive.",
      lines: `
        100 REM SQUASH
        110 GOSUB 1100:PRINT "       SQUASH":PRINT
        120 PRINT "  Z LEFT   X RIGHT"
        130 LET T=3:GOSUB 1400:GOSUB 2800
        140 LET Y=1:FOR X=1 TO 18:GOSUB 1700:PRINT "#";:NEXT X
        150 FOR Y=2 TO 13:FOR X=1 TO 18 STEP 17
        160 GOSUB 1700:PRINT "#";:NEXT X:NEXT Y
        170 LET N=12:GOSUB 1300:LET A=R+3:LET B=2
        175 LET C=1:LET D=1:LET E=8:LET P=0
        180 LET X=A:LET Y=B:GOSUB 1700:PRINT " ";
        190 LET A=A+C:LET B=B+D
        200 LET X=A:LET Y=B:GOSUB 1700:PRINT "O";
        210 IF A<17 THEN GOTO 230`,
    },
  ],
  XMAS: [{ at: { 220: "76f09cd8" }, kind: "quirk", reason: SPACE_BAR_ONLY }],
  ZOMBIES: [
    {
      at: { 230: "2bdce785" },
      kind: "quirk",
      reason: "Quicksand may be drawn over a zombie, which then starts out unseen.",
    },
    {
      at: { 480: "0035b5eb" },
      kind: "fix",
      machines: ["dragon"],
      reason: "Row 16 is below the Dragon's screen, so every game ended in ?FC ERROR. The message goes on the top row.",
      replace: ["Y=16", "Y=0"],
    },
    {
      at: { 160: "4d54eef9" },
      kind: "fix",
      machines: ["dragon"],
      reason: `${DRAGON_SCROLLS}, which put the swamp in the wrong place.`,
      replace: HOLD_CURSOR,
    },
    {
      at: { 430: "378d0427", 450: "bc5c0cda" },
      kind: "fix",
      machines: ["dragon"],
      reason: `${DRAGON_WIPES_ROW}, so each zombie rubbed out all that lay to its right.`,
      replace: HOLD_CURSOR,
    },
    {
      at: { 400: "19adcf25" },
      kind: "fix",
      machines: ["vic20"],
      reason: TOO_LONG_FOR_VIC,
      replace: [":FOR", "\n405 FOR"],
    },
  ],
};
