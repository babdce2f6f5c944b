import { CONVENTION_DETAILS, CONVENTIONS } from "../../tapes/listings/conventions.ts";

/** Notes on a listing advise the command's flags. The editor has a menu for the convention, and nothing for the others. */
export function inPageWords(note: string): string {
  return CONVENTIONS.reduce(
    (text, id) =>
      text
        .replace(`add --convention ${id}`, `choose “${CONVENTION_DETAILS[id].title}” under the listing`)
        .replace(`--convention ${id}`, `“${CONVENTION_DETAILS[id].title}”, under the listing,`),
    note.replace(/; [^;]*add --autostart \d+$/, ""),
  );
}
