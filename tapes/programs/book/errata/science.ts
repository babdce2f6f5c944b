import type { Errata } from "./erratum.ts";

export const SCIENCE: Errata = {
  SPEED: [
    {
      at: { 130: "d0a24a31" },
      kind: "rebuilt",
      reason: "The line notes have a title here, but it is never printed.",
      append: ':GOSUB 1700:PRINT "AVERAGE SPEED"',
    },
    {
      at: { 220: "7955cf04" },
      kind: "rebuilt",
      reason:
        "Everything after the start of this line is lost. It is rebuilt from the line notes; the wording and the miles are ours.",
      lines: `
        220 LET E=T(2)-T(1)
        230 IF E<=0 THEN LET E=E+24*60
        240 LET H=INT(E/60)
        250 GOSUB 2800
        260 PRINT:PRINT "IT TOOK ";STR$(H);"H ";STR$(E-60*H);"M"
        270 PRINT:PRINT "MILES : ";
        280 GOSUB 2100
        290 LET S=INT(600*K/E+.5)/10
        300 PRINT:PRINT "AVERAGE ";STR$(S);" MPH"
        310 PRINT:STOP`,
    },
  ],
  FLYBALL: [
    {
      at: { 210: "05c660f8", 220: "23090cd7" },
      kind: "rebuilt",
      reason:
        "Only the marking of an answer survives, with no notes. The two questions about a ball thrown straight up are our invention.",
      lines: `
        100 REM FLYBALL
        110 GOSUB 1100:PRINT "      FLY BALL":LET T=2:GOSUB 1400
        120 LET N=26:GOSUB 1300:LET V=R+14:GOSUB 2800
        130 PRINT "A BALL FLIES UP AT":PRINT STR$(V);" METRES/SECOND"
        140 PRINT:PRINT "HOW HIGH (M) ";
        150 LET A=INT(V*V/19.6+.5):GOSUB 190
        160 PRINT:PRINT:PRINT "HOW LONG (S) ";
        170 LET A=INT(V/4.9+.5):GOSUB 190
        180 PRINT:STOP
        190 GOSUB 2100
        200 IF 5*ABS(K-A)>A THEN GOTO 220`,
    },
  ],
  BRAKES: [
    {
      at: { 220: "c95c40ac" },
      kind: "quirk",
      machines: ["bbc", "electron", "vic20", "dragon"],
      reason: "A FOR loop runs at least once, so even a standing car shows one T and one B.",
    },
  ],
  MOON: [
    {
      at: { 180: "d30902fc" },
      kind: "quirk",
      reason: "INT is taken of a number that should be whole, so rounding makes the machines differ by a day.",
    },
  ],
  PINBALL: [
    {
      at: { 240: "7ca71471" },
      kind: "quirk",
      machines: ["dragon"],
      reason: "The Dragon has no small letters, so the ball is an O in inverse.",
    },
    {
      at: { 330: "dbef0267", 400: "d7d61f3d" },
      kind: "fix",
      machines: ["vic20", "dragon"],
      reason:
        "These machines print spaces of their own round a number, which spread the scores far beyond their slots.",
      replace: ['" ";T(I)', "STR$(T(I))"],
    },
  ],
};
