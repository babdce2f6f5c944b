import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

const root = join(import.meta.dirname, "../..");

/** By program. It takes a process of its own, since Vite's configuration cannot import the library's listings. */
function picturePaths(): Record<string, string> {
  const script = ["--import", "./scripts/dev/register.js", "scripts/build/card-pictures.ts"];
  const cache = join(root, "node_modules/.cache/typein-cards");
  return JSON.parse(execFileSync(process.execPath, [...script, cache], { cwd: root, encoding: "utf8" }));
}

/** Puts a picture of each of our programs in the site, as cards/ID.png. */
export const cardPictures: Plugin = {
  name: "card-pictures",
  generateBundle() {
    for (const [id, path] of Object.entries(picturePaths())) {
      this.emitFile({ type: "asset", fileName: `cards/${id}.png`, source: readFileSync(path) });
    }
  },
  configureServer({ middlewares }) {
    for (const [id, path] of Object.entries(picturePaths())) {
      middlewares.use(`/cards/${id}.png`, (_request, response) => response.end(readFileSync(path)));
    }
  },
};
