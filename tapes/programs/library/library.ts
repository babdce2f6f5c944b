import { InputError } from "../../common/input-error.ts";
import type { MachineId } from "../../common/machine-id.ts";
import type { Collection, Program } from "../program.ts";
import { ARCADE } from "./catalogue/arcade.ts";
import type { Entry } from "./catalogue/entry.ts";
import { PUZZLES } from "./catalogue/puzzles.ts";
import { SCIENCE } from "./catalogue/science.ts";
import { SOLVERS } from "./catalogue/solvers.ts";
import { WORDS } from "./catalogue/words.ts";
import ACORN from "./subroutines/acorn.bas?raw";
import DRAGON from "./subroutines/dragon.bas?raw";
import PORTABLE from "./subroutines/portable.bas?raw";
import SPECTRUM from "./subroutines/spectrum.bas?raw";
import VIC20 from "./subroutines/vic20.bas?raw";
import { terse } from "./terse.ts";

const CATEGORIES = { Arcade: ARCADE, Puzzles: PUZZLES, Words: WORDS, Science: SCIENCE, Solvers: SOLVERS };

function programOf({ master, editions, ...details }: Entry, category: string): Program {
  return {
    ...details,
    category,
    variations: [],
    repairs: [],
    listingFor(machine, variation) {
      if (variation !== undefined) {
        throw new InputError(`our ${details.id} has no variation ${variation}; variations come with a book's programs`);
      }
      return editions?.[machine] ?? master;
    },
  };
}

export const LIBRARY: Collection & { readonly subroutines: Record<MachineId, string> } = {
  programs: Object.entries(CATEGORIES).flatMap(([category, entries]) =>
    entries.map((entry) => programOf(entry, category)),
  ),
  subroutines: {
    spectrum: SPECTRUM + PORTABLE,
    bbc: ACORN + PORTABLE,
    electron: ACORN + PORTABLE,
    vic20: VIC20 + terse(PORTABLE),
    dragon: DRAGON + PORTABLE,
  },
};
