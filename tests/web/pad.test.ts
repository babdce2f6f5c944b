import { expect, test } from "vitest";
import { LIBRARY } from "../../tapes/programs/library/library.ts";
import { JOYSTICK, padForDescription, padForListing } from "../../web/player/input/pad.ts";

const keysOf = (pad) => pad && [pad.cross.map((key) => key ?? "_").join(""), pad.buttons.join("")];

test.each([
  ["Z steers left and X right.", ["zx__", ""]],
  ["Space or 0 drops a bomb.", ["", " 0"]],
  ["U, D, L and R slide a tile up, down, left or right. Q gives up.", ["lrud", "q"]],
  ["A row, 1 to 6, then a column, A to H.", ["", "123456abcdefgh"]],
  ["A digit for each remainder, then Y or N.", ["", "1234567890yn"]],
  ["A number, then Enter.", undefined],
  ["None: just watch.", undefined],
])("the pad for “%s”", (sentence, keys) => {
  expect(keysOf(padForDescription(sentence))).toEqual(keys);
});

test("every arcade game in the library has a pad, unless it asks for typing", () => {
  const { category } = LIBRARY.programs.find(({ id }) => id === "ROADRACE");
  const games = LIBRARY.programs.filter((each) => each.category === category && !each.keys.includes("Enter"));
  expect(games.length).toBeGreaterThan(4);
  expect(games.filter(({ keys }) => padForDescription(keys) === undefined)).toEqual([]);
});

test.each([
  ['10 LET x=x+(INKEY$="8")-(INKEY$="5"): IF INKEY$="0" THEN BEEP 1,1', ["58__", "0"]],
  ['10 GETA$:IFA$="Z"THENX=X-1\n20 IFA$="X"THENX=X+1\n30 IFB$="Q"THENEND', ["ZX__", ""]],
  ["10 IF INKEY(-98) X%=X%-1 ELSE IF INKEY(-67) X%=X%+1\n20 IF INKEY-99 PROCfire", ["zx__", " "]],
  ['10 K$=INKEY$:IF K$<"1" OR K$>"4" THEN 10', ["", "1234"]],
  ["10 LET k=CODE INKEY$: IF k=111 OR k=112 THEN STOP", ["op__", ""]],
  ['10 INPUT a$: IF a$="y" THEN RUN', undefined],
  ['10 POKE USR "a",1', undefined],
])("the pad for %s", (listing, keys) => {
  expect(keysOf(padForListing(listing))).toEqual(keys);
});

test.each(["10 X=JOYSTK(0)", "10 RANDOMIZE USR 32768", "10 J=PEEK(37137)"])("%s is given the joystick", (listing) => {
  expect(padForListing(listing)).toBe(JOYSTICK);
});
