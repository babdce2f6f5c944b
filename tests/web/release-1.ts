// What the first release stored and shared, as it did so in Chromium. These files are never made again.
import { readBytes, readText } from "../support/outside.ts";

const FOLDER = `${import.meta.dirname}/fixtures/release-1`;

/** IndexedDB's entries, by key. */
export const DATABASE = JSON.parse(readText(`${FOLDER}/database.json`), (_, value) =>
  value?.base64 === undefined ? value : new Uint8Array(Buffer.from(value.base64, "base64")),
);

/** It holds the same records as the database. */
export const BACKUP = readBytes(`${FOLDER}/backup.zip`);

export const LINKS: { program: string; listings: { address: string; machine: string; name: string; text: string }[] } =
  JSON.parse(readText(`${FOLDER}/links.json`));
