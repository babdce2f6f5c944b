// Builds dist/: the page in site/, the library entry points with their types, and the command.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "vite";
import { WEIGHTS } from "../../tapes/listings/scan/weights.ts";
import { SUPPLIED_ROMS } from "./spectrum-rom.ts";

const root = join(import.meta.dirname, "../..");
const dist = join(root, "dist");

/** `noExternal` names the packages to take in. */
async function bundle(input: Record<string, string>, noExternal: string[] = []): Promise<void> {
  await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: "error",
    ssr: { noExternal },
    build: {
      ssr: true,
      outDir: dist,
      emptyOutDir: false,
      target: "es2022",
      // Left as `const`, the emulation's tables and helpers are constants to the JavaScript engine's compiler.
      rolldownOptions: {
        input,
        output: { chunkFileNames: "shared-[hash].js", topLevelVar: false, comments: { jsdoc: false } },
      },
    },
  });
}

rmSync(dist, { recursive: true, force: true });
await bundle({ machines: "machines/index.ts", tapes: "tapes/index.ts" });
await bundle({ scan: "scripts/command/scan-library.ts" });
// The command starts sooner if it need not find these, and read the parts of them that it does not use.
await bundle({ typein: "scripts/typein.ts" }, ["commander", "fflate", "valibot"]);
copyFileSync(WEIGHTS, join(dist, "recogniser.onnx"));
chmodSync(join(dist, "typein.js"), 0o755);
for (const [name, read] of Object.entries(SUPPLIED_ROMS)) writeFileSync(join(dist, name), read());
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc, "--project", join(import.meta.dirname, "tsconfig.json")], { stdio: "inherit" });
await build({ configFile: join(root, "vite.config.ts"), logLevel: "error" });
