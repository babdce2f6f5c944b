const OPTIONAL_WORDS = /\bLET |(?<=THEN )GOTO |:REM .*/g;

/** One of our listings without the words that the VIC-20 can do without, for where it needs the room. */
export const terse = (listing: string): string => listing.replace(OPTIONAL_WORDS, "");
