import { expect } from "vitest";
import { LIBRARY } from "../../../../../tapes/programs/library/library.ts";
import { familyOf, type Target } from "../../../../../tapes/common/config.ts";
import { play, type PlayOptions, type Script, squashed } from "../../../../support/plays.ts";
import { ARCADE } from "./arcade.ts";
import { PUZZLES } from "./puzzles.ts";
import { SCIENCE } from "./science.ts";
import { SOLVERS } from "./solvers.ts";
import { WORDS } from "./words.ts";

export const SCRIPTS = { ...ARCADE, ...PUZZLES, ...WORDS, ...SCIENCE, ...SOLVERS };

/** Plays one of our programs, which must come to rest with no error. */
export function playOurs(id: string, machine: Target, script?: Script, options?: PlayOptions) {
  const listing = LIBRARY.programs.find((program) => program.id === id).listingFor(familyOf(machine));
  const result = play(listing, machine, script, options);
  expect(result.error, result.screen.join("\n")).toBeNull();
  expect(result.stopped, result.screen.join("\n")).not.toBe("time");
  return result;
}

export function expectToPlayThrough(id: string, machine: Target, options?: PlayOptions) {
  const { script, prints } = SCRIPTS[id];
  const result = playOurs(id, machine, script, options);
  const screen = result.screen.join("\n");
  for (const phrase of prints) {
    expect(squashed(result.printed), screen).toMatch(typeof phrase === "string" ? squashed(phrase) : phrase);
  }
  if (result.stopped !== "prompt") expect(screen).toContain("AGAIN? Y/N");
  expect(result.options.expansion ?? "none").toBe("none");
}
