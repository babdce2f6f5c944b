import type { Errata } from "./erratum.ts";
import { GAMES } from "./games.ts";
import { NUMBER_PUZZLES } from "./number-puzzles.ts";
import { SCIENCE } from "./science.ts";
import { THINKING_GAMES } from "./thinking-games.ts";
import { WORD_GAMES } from "./word-games.ts";

/** For The Rainbow Book of BASIC Programs (1984), and the transcription of it that goes about. */
export const ERRATA: Errata = { ...GAMES, ...THINKING_GAMES, ...NUMBER_PUZZLES, ...SCIENCE, ...WORD_GAMES };
