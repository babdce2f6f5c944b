import type { MachineId } from "../../common/machine-id.ts";
import { acornEncoding } from "./acorn.ts";
import { COMMODORE } from "./commodore.ts";
import { DRAGON } from "./dragon.ts";
import type { SurveyedEncoding } from "./encoding.ts";
import { SINCLAIR } from "./sinclair.ts";

const ACORN = acornEncoding(1200);

export const ENCODINGS: Record<MachineId, SurveyedEncoding> = {
  spectrum: SINCLAIR,
  bbc: ACORN,
  electron: ACORN,
  vic20: COMMODORE,
  dragon: DRAGON,
};
