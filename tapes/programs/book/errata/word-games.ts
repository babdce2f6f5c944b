import { DRAGON_SCROLLS, DRAGON_WIPES_ROW, type Errata, HOLD_CURSOR } from "./erratum.ts";

export const WORD_GAMES: Errata = {
  CANUTE: [
    {
      at: { 170: "ccf7eac4" },
      kind: "slip",
      reason: "One space too many puts the king's chin to the side of his face.",
      replace: [" (", "("],
    },
    {
      at: { 260: "776b7436" },
      kind: "fix",
      machines: ["dragon"],
      reason: `${DRAGON_SCROLLS}, which lifted the king clear of the tide.`,
      replace: HOLD_CURSOR,
    },
    {
      at: { 440: "3959317c" },
      kind: "fix",
      machines: ["dragon"],
      reason: `${DRAGON_WIPES_ROW}, so each letter found rubbed out those after it.`,
      replace: HOLD_CURSOR,
    },
  ],
  LASTWORD: [
    {
      at: { 530: "e0d47163" },
      kind: "rebuilt",
      reason:
        "Everything after the start of this line is lost. The ending is rebuilt from the rules; the wording is ours.",
      lines: `
        530 IF K>P THEN GOTO 240
        540 GOSUB 1200
        550 IF T=0 THEN PRINT "NOBODY WINS"
        560 IF T>0 THEN PRINT "THE WINNER IS":PRINT V$(LW)
        570 PRINT:STOP`,
    },
    {
      at: { 120: "47e00786" },
      kind: "slip",
      reason: "This full stop is a real one, and does not stand for a space.",
      replace: ["NO ", "NO."],
    },
    {
      at: { 230: "3aa0da06" },
      kind: "fix",
      reason: "The count of passes had no value if the very first player passed.",
      append: ":LET P=0",
    },
    {
      at: { 140: "480d230c" },
      kind: "fix",
      machines: ["spectrum"],
      reason: "The Spectrum's subroutine leaves room for one letter of each name.",
      lines: "140 DIM V$(26,12)",
    },
    {
      at: { 220: "ff607fe6" },
      kind: "fix",
      machines: ["spectrum"],
      reason: "The Spectrum's subroutine pads each word to 26 letters, which rubbed out the prompts.",
      lines: "220 DIM W$(60,4)",
    },
    {
      at: { 460: "4458cced" },
      kind: "fix",
      machines: ["vic20"],
      reason: "On the VIC-20 an empty INPUT keeps the old text, so nobody could pass.",
      replace: ["GOSUB", 'LET K$="":GOSUB'],
    },
    {
      at: { 110: "54abdd5a" },
      kind: "fix",
      machines: ["dragon"],
      reason: "The Dragon starts with 200 bytes for strings, too few for 60 words.",
      replace: ["GOSUB", "CLEAR 600:GOSUB"],
    },
  ],
  CODE: [
    {
      at: { 460: "95a72e03" },
      kind: "fix",
      machines: ["vic20"],
      reason: "The line is one space too short to rub out the last guess.",
      replace: ['" ', '"  '],
    },
    {
      at: { 620: "1dfa1580" },
      kind: "quirk",
      reason: "The game goes on even when the message is solved, unless its variation is used.",
    },
    {
      at: { 330: "f1828c85" },
      kind: "quirk",
      reason: "Anything but letters and spaces in the message ends in a BASIC error.",
    },
  ],
  "CODE-V1": [
    {
      at: { 620: "c9835415" },
      kind: "rebuilt",
      reason: "The lines that count the hidden letters are lost.",
      lines: `
        385 LET Q=0
        415 IF M(P)>32 THEN LET Q=Q+1`,
    },
    {
      at: { 570: "f4df520f" },
      kind: "fix",
      reason: "A letter found must lower the count, and only once, or the game never ends.",
      replace: ["Q+1", "Q-1:LET J(P)=32"],
    },
  ],
  WORDGRID: [
    {
      at: { 520: "c8b00bab" },
      kind: "fix",
      machines: ["vic20"],
      reason:
        "The VIC-20 reads its input off the screen, and took in a letter that this line was one space too short to rub out.",
      replace: ['" ', '"  '],
    },
    {
      at: { 350: "95ec7e70" },
      kind: "fix",
      machines: ["dragon"],
      reason: `${DRAGON_WIPES_ROW}, so each letter rubbed out those to its right.`,
      replace: HOLD_CURSOR,
    },
    { at: { 260: "1c127bcf" }, kind: "quirk", reason: "A column outside 1 to 7 can end in a BASIC error." },
  ],
  ANAGRAM: [
    {
      at: { 220: "4fdeb070" },
      kind: "slip",
      reason: "LEN lost its brackets, which the VIC-20 and the Dragon need.",
      replace: ["LEN K$", "LEN(K$)"],
    },
  ],
  "ANAGRAM-V1": [
    {
      at: { 265: "b002f808" },
      kind: "quirk",
      reason: "The score starts again with each word, though the text speaks of a total.",
    },
  ],
  WORDKING: [
    {
      at: { 490: "c12905d4" },
      kind: "slip",
      reason: "A stray quote swallows the rest of the line.",
      replace: [';":', ":"],
    },
    {
      at: { 510: "7e8b5d3f" },
      kind: "rebuilt",
      reason: "The word between the angle brackets is lost. This one is our guess.",
      replace: ["<>", "<<WELL DONE>>"],
    },
  ],
  JOTTO: [
    {
      at: { 440: "1025e3a4" },
      kind: "fix",
      machines: ["dragon"],
      reason: `${DRAGON_SCROLLS}, a row with every guess.`,
      lines: "440 PRINT",
    },
  ],
  SQUARES: [
    {
      at: { 300: "54625eef" },
      kind: "rebuilt",
      reason: "The moves up and down have run into one line. They are rebuilt to match the moves left and right.",
      replace: [/PQ.*/, 'P+Q<=Q*Q THEN LET M=Q\n310 IF G$="D" AND Q<P THEN LET M=-Q'],
    },
    {
      at: { 140: "ff607fe6" },
      kind: "quirk",
      machines: ["spectrum"],
      reason: "The array is never used, so the footnote's change for the Spectrum is not needed.",
    },
  ],
  "SQUARES-V2": [
    {
      at: { 440: "facdb7ac" },
      kind: "rebuilt",
      reason: "The lines that keep the best score and offer another game are lost. The wording is ours.",
      lines: `
        440 IF B>S THEN LET B=S
        441 PRINT "BEST SO FAR ";STR$(B)
        442 PRINT "AGAIN? Y OR N";
        443 GOSUB 1500
        444 IF G$="N" THEN PRINT:STOP
        445 IF G$<>"Y" THEN GOTO 443`,
    },
  ],
  LETTERS: [
    {
      at: { 210: "572f0934" },
      kind: "fix",
      reason: "A later loop left N at 4, so after its first letter the computer chose only from A to D.",
      replace: ["GOSUB", "LET N=26:GOSUB"],
    },
    {
      at: { 330: "b86e08e2", 350: "915784ff" },
      kind: "fix",
      machines: ["dragon"],
      reason: `${DRAGON_SCROLLS}, which took the grid away while it was being scored.`,
      append: ";",
    },
    {
      at: { 320: "ade97a42" },
      kind: "fix",
      machines: ["dragon"],
      reason: `${DRAGON_SCROLLS}, so each pair of scores is asked for just under the grid.`,
      append: ":GOSUB 1700",
    },
  ],
};
