// Writes the reader's table of which characters follow which, from the lines on standard input: see docs/scanning.md.
import { readFileSync, writeFileSync } from "node:fs";
import { countLanguage } from "../../tapes/listings/scan/language.ts";

const RAREST = 10;

const counts = countLanguage(readFileSync(0, "utf8").trimEnd().split("\n"), RAREST);
writeFileSync(new URL("../../tapes/listings/scan/language.json", import.meta.url), JSON.stringify(counts));
