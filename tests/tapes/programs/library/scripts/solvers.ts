import type { Scripted } from "./scripted.ts";

export const SOLVERS: Record<string, Scripted> = {
  ODOMETER: { script: "132456\n", prints: ["RESET AT 132478", "DRIVE 478 MORE", "MAIN 132956 TRIP 0478"] },
  PRIMES: {
    script: "1\n961\n7919\n0\n",
    prints: ["2 3 5 7 11 13 17 19 23 29 31 37 41 43 47", "1 IS A UNIT", "961 = 31 X 31", "7919 IS PRIME"],
  },
  BASIL: { prints: ["THE NUMBER IS 1681", "41 SQUARED IS 1681"] },
  CYNTHIA: { prints: ["9376 GIVES 87909376", "THE NUMBER IS 9376"] },
  DARRELL: { prints: [/THEM\.AGESARE54AND45THESUMIS99THEGAPIS9$/] },
  ERNEST: { prints: ["HE GOT 168 RIGHT AND 132 WRONG"] },
  PALIN1: { prints: ["26 SQUARED = 676", "264 SQUARED = 69696", "307 SQUARED = 94249"] },
  PALIN2: { prints: ["THE SQUARE IS 698896 ITS ROOT IS 836"] },
  TWELVE: { prints: ["256036 506 WLE", "361201 601 WVE", "439569 663 VVW", "456976 676 EVE"] },
  AGE: { prints: [/DIGIT\.AGE=73YEAROFBIRTH=1907$/] },
  NOUGAT: { prints: ["SQUARE 63 3969 87 7569 EMPLOY"] },
  EMPLOY: { prints: [/NOW30960$/] },
};
