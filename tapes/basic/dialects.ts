import type { MachineId } from "../common/machine-id.ts";
import { BBC_BASIC } from "./bbc/dialect.ts";
import type { Dialect } from "./dialect.ts";
import { COMMODORE_BASIC } from "./microsoft/commodore.ts";
import { DRAGON_BASIC } from "./microsoft/dragon.ts";
import { SINCLAIR_BASIC } from "./sinclair/dialect.ts";

export const DIALECTS: Record<MachineId, Dialect> = {
  spectrum: SINCLAIR_BASIC,
  bbc: BBC_BASIC,
  electron: BBC_BASIC,
  vic20: COMMODORE_BASIC,
  dragon: DRAGON_BASIC,
};
