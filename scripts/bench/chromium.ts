import { join } from "node:path";
import { chromium, type LaunchOptions } from "@playwright/test";
import { build, type Rolldown } from "vite";
import type { RomSet } from "../../roms-loader/rom-set.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import type { speedOf, Trial } from "./in-chromium.ts";

declare const typein: { speedOf: typeof speedOf };

let script: Promise<string> | undefined;

async function bundle(): Promise<string> {
  const built = await build({
    configFile: false,
    logLevel: "error",
    build: {
      write: false,
      lib: { entry: join(import.meta.dirname, "in-chromium.ts"), name: "typein", formats: ["iife"] },
      rolldownOptions: { output: { topLevelVar: false } },
    },
  });
  return (built as Rolldown.RolldownOutput[])[0].output[0].code;
}

/** Emulated seconds per second, in a browser of its own, as each machine on the page has a worker of its own. */
export async function chromiumSpeed(
  launch: LaunchOptions,
  machine: MachineId,
  roms: RomSet,
  listing: string,
  seconds: number,
): Promise<number> {
  const content = await (script ??= bundle());
  const browser = await chromium.launch(launch);
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content });
    const images = Object.entries(roms).map(([role, { revision, bytes }]) => [role, revision, [...bytes]] as const);
    return await page.evaluate((trial: Trial) => typein.speedOf(trial), { machine, roms: images, listing, seconds });
  } finally {
    await browser.close();
  }
}
