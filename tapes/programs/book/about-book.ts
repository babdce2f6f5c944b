/** What a book says of itself, and what can be told of how its programs are played. */

import { titleCase } from "./plain-text.ts";
import type { Printed } from "./printed-program.ts";
import { RAINBOW_PROGRAMS, RAINBOW_TITLE } from "./rainbow-book.ts";

/** A copy that has lost its title page is still known by this many of its programs. */
const FEWEST_KNOWN_PROGRAMS = 10;
/** A few words in capitals, with which the text opens, and after which comes the table of contents. */
const TITLE_PAGE = /^\s*([A-Z0-9][A-Z0-9'&:,\s-]{2,60}?)\s+CONTENTS\b/;
const READS_KEYS = /INKEY|GET|GO ?SUB ?1[56]00/i;
const KEY_TEST = /\$ *(?:=|<>) *"(.)"/g;

export interface AboutBook {
  readonly title?: string;
  readonly needsCapsLock: boolean;
  readonly masters: Printed[];
}

export function aboutBook(text: string, masters: readonly Printed[]): AboutBook {
  const isRainbow =
    text.replace(/\s+/g, " ").toUpperCase().includes(RAINBOW_TITLE.toUpperCase()) ||
    masters.filter(({ id }) => id in RAINBOW_PROGRAMS).length >= FEWEST_KNOWN_PROGRAMS;
  const opening = TITLE_PAGE.exec(text)?.[1];
  const testsSmallLetters = masters.some((master) => keysTestedIn(master).some((key) => /[a-z]/.test(key)));
  return {
    title: isRainbow ? RAINBOW_TITLE : opening && titleCase(opening.replace(/\s+/g, " ")),
    needsCapsLock: isRainbow || (/CAPS\s+LOCK/i.test(text) && !testsSmallLetters),
    masters: masters.map((master) => {
      const known = isRainbow ? RAINBOW_PROGRAMS[master.id] : undefined;
      return known ? { ...master, description: known[0], keys: known[1] } : { ...master, keys: describeKeys(master) };
    }),
  };
}

function keysTestedIn({ lines }: Printed): string[] {
  if (!lines.some(({ body }) => READS_KEYS.test(body))) return [];
  return [...new Set(lines.flatMap(({ body }) => [...body.matchAll(KEY_TEST)].map(([, key]) => key)))];
}

function describeKeys(master: Printed): string | undefined {
  const keys = keysTestedIn(master).map((key) => (key === " " ? "Space" : key));
  return keys.length === 0 ? undefined : `The listing looks for ${new Intl.ListFormat("en-GB").format(keys)}.`;
}
