import * as v from "valibot";
import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";

const SETTINGS = v.object({
  machine: v.fallback(v.picklist(MACHINE_IDS), "spectrum"),
  theme: v.fallback(v.picklist(["auto", "light", "dark"]), "auto"),
  /** Host keys type what is printed on them, or act as the machine's key in the same place. */
  hostKeys: v.fallback(v.picklist(["symbols", "positions"]), "symbols"),
  sound: v.fallback(v.boolean(), true),
  crt: v.fallback(v.boolean(), false),
  keyboard: v.fallback(v.boolean(), true),
  fastLoading: v.fallback(v.boolean(), true),
  /** By family, the model and the fittings that the user has chosen. */
  fittings: v.fallback(v.optional(v.record(v.string(), v.record(v.string(), v.string()))), undefined),
  /** The user has been told that the browser may clear our storage. */
  knowsOfClearing: v.fallback(v.optional(v.boolean()), undefined),
});

export type Settings = Readonly<v.InferOutput<typeof SETTINGS>>;

/** Whatever is missing or unknown takes its default. */
export function settingsFrom(stored: unknown): Settings {
  return v.parse(SETTINGS, Object(stored));
}
