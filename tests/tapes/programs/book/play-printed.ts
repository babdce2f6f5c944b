import { expect } from "vitest";
import type { MachineId } from "../../../../tapes/common/machine-id.ts";
import { missingFrom, play, type PlayOptions, squashed } from "../../../support/plays.ts";
import { bookData, printedProgram, rainbow } from "./rainbow.ts";
import { SCRIPTS } from "./scripts.ts";

/** The slowest, CYNTHIA, tries 6837 numbers. */
const MOST_SECONDS = 2400;

/** The cases of answers.json that are about a printed program. */
export const answerCases = () => bookData("answers").cases.filter(({ program }) => printedProgram(program));

/** Plays a program or a variation with the book's own subroutines. It must not fail or run out of time. */
export function playPrinted(id: string, machine: MachineId, keys, options: PlayOptions = {}) {
  const [program, variation] = id.split("-");
  const listing = printedProgram(program).listingFor(machine, variation && id);
  const subroutines = rainbow().subroutines[machine];
  const result = play(listing, machine, keys, { subroutines, seconds: MOST_SECONDS, ...options });
  expect(result.error, result.screen.join("\n")).toBeNull();
  expect(result.stopped, result.screen.join("\n")).not.toBe("time");
  return result;
}

export function expectPlayed(id: string, machine: MachineId, options: PlayOptions = {}) {
  const script = SCRIPTS[id];
  const result = script
    ? playPrinted(id, machine, script.keys, options)
    : expectAnswer(
        answerCases().find(({ program }) => program === id),
        machine,
        options,
      );
  for (const outcome of script?.shows ?? []) {
    expect(squashed(result.printed)).toMatch(typeof outcome === "string" ? squashed(outcome) : outcome);
  }
  script?.check?.(result);
  expect(result.stopped).toBe(script?.waits ? "input" : "prompt");
}

export function expectAnswer(answer, machine: MachineId, options: PlayOptions = {}) {
  const result = playPrinted(answer.program, machine, answer.keys, options);
  expect(missingFrom(result.printed, answer.expect), result.screen.join("\n")).toEqual([]);
  if (answer.age_one_of) expect(answer.age_one_of).toContain(Number(/AGE=(\d+)DAYS/.exec(squashed(result.printed))[1]));
  return result;
}
