import type { TapeEntry } from "../../player/protocol.ts";

export const KIND_NAMES: Record<TapeEntry["kind"], string> = {
  basic: "BASIC",
  text: "Text",
  code: "Machine code",
  data: "Data",
  headerless: "Block",
};
