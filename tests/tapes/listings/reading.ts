import { dialectFor } from "../../../tapes/basic/dialects.ts";
import { readListing } from "../../../tapes/listings/read-listing.ts";

export const file = (content) => ({
  name: "game.bas",
  bytes: typeof content === "string" ? Buffer.from(content) : content,
});
export const read = (content, target?, convention?) => readListing(file(content), target, { convention });

/** The stored program in hexadecimal, with a space after each byte. */
export function stored(content, machine, convention?) {
  const { text, target } = read(content, machine, convention);
  return Buffer.from(dialectFor(target).tokenise(text)).toString("hex").replace(/../g, "$& ");
}
