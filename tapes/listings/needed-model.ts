import { dialectFor } from "../basic/dialects.ts";
import { parseListing } from "../basic/syntax/program.ts";
import { configOf, type MachineOptions, type Target, withOptions, SUPER_EXPANDER } from "../common/config.ts";
import type { MachineId } from "../common/machine-id.ts";

/** A model or an add-on whose BASIC has more keywords than its family's usual one. */
const RICHER: Partial<Record<MachineId, { options: MachineOptions; name: string }>> = {
  spectrum: { options: { model: "128k" }, name: "a 128K Spectrum" },
  vic20: { options: SUPER_EXPANDER, name: "the Super Expander" },
};

/**
 * The machine that a listing needs: the one given, unless the text has keywords that only a richer BASIC knows. An
 * option that has been chosen is kept. `note` says what was picked and why.
 */
export function targetForListing(text: string, target: Target): { target: Target; note?: string } {
  const { machine, options } = configOf(target);
  const richer = RICHER[machine];
  if (!richer || Object.keys(richer.options).some((option) => option in options)) return { target };
  const picked = withOptions(target, richer.options);
  const [usual, dialect] = [dialectFor(target), dialectFor(picked)];
  const added = dialect.keywords.filter((keyword) => !usual.keywords.includes(keyword));
  if (!new RegExp(added.join("|"), "i").test(text)) return { target };
  const [before, after] = [parseListing(text, usual), parseListing(text, dialect)];
  const mended = after.filter(({ fault }, index) => !fault && before[index].fault);
  const spoilt = after.filter(({ fault }, index) => fault && !before[index].fault);
  const keyword = mended.at(0)?.tokens.find(({ kind, text }) => kind === "keyword" && added.includes(text));
  if (!keyword || spoilt.length > 0) return { target };
  return {
    target: picked,
    note: `BASIC line ${mended[0].number} uses ${keyword.text}, so the listing needs ${richer.name}`,
  };
}
