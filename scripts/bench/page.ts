// The page's budgets, measured on the built site in headless Chromium. docs/performance.md gives the method.
import { type Browser, chromium, type LaunchOptions, type Page } from "@playwright/test";
import { missingRoms } from "../../roms-loader/choose.ts";
import type { RomImage } from "../../roms-loader/rom-set.ts";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { prepareProgram } from "../../tapes/programs/prepare.ts";
import { writeFiles } from "../../tapes/cassette/write-tape.ts";
import { median } from "./median.ts";
import { serveSite } from "./page-browser.ts";
import { listenTo, MOST_SCRIPT_BYTES, weighScripts, whenShown } from "./page-probes.ts";
import { keysWhileSaving, sideBySide, soundOnRun } from "./page-smoothness.ts";
import { newVisitor, report, run, write } from "./page-steps.ts";

const ROUNDS = 5;
const HOUR_SPEED = 40;

const FILLER = Array.from({ length: 100 }, (_, at) => `${100 + at} LET A=A*1+${at}:PRINT "THE QUICK BROWN FOX JUMPS"`);
/** Twenty-five lines of the filler take a kilobyte or a little more. */
const programSaying = (word: string, kilobytes: number): string =>
  [`10 PRINT "${word}"`, "20 STOP", ...FILLER.slice(0, 25 * kilobytes)].join("\n");
/** It shows the emulated minutes by the Spectrum's own count of frames, over a screen that never stands still. */
const HOUR_PROGRAM = `10 INK RND*6: PLOT RND*255,RND*160
20 PRINT AT 0,0;"MINUTE ";INT ((PEEK 23673+256*PEEK 23674)*256/3005): GO TO 10`;

async function firstVisit(browser: Browser, url: string): Promise<void> {
  const times = [];
  let bytes = 0;
  while (times.length < ROUNDS) {
    const page = await newVisitor(browser);
    const fetched = weighScripts(page, url);
    await page.goto(url, { waitUntil: "commit" });
    times.push(await whenShown(page, "1982 Sinclair"));
    await page.locator(".card").first().click();
    await whenShown(page, "SCORE");
    bytes = Math.max(bytes, fetched());
    await page.close();
  }
  report("First visit, to the Spectrum's prompt", `${median(times).toFixed(0)} ms`, "1000 ms");
  report(
    "Gzipped script, up to a game running from its card",
    `${(bytes / 1000).toFixed(1)} KB`,
    `${MOST_SCRIPT_BYTES / 1000} KB`,
  );
}

async function runFromEditor(page: Page, id: MachineId): Promise<void> {
  const times: number[] = [];
  while (times.length < ROUNDS) {
    const word = `GOING ${times.length}`;
    await write(page, programSaying(word, 2));
    const clicked = await page.evaluateHandle(() => {
      const click = { at: 0 };
      addEventListener("click", ({ timeStamp }) => (click.at = timeStamp), { once: true });
      return click;
    });
    await run(page);
    times.push((await whenShown(page, word)) - (await clicked.jsonValue()).at);
  }
  report(`Run, to a 2 KB program going: ${MACHINE_NAMES[id]}`, `${median(times).toFixed(0)} ms`, "1000 ms");
}

async function loadFromTape(page: Page, id: MachineId): Promise<void> {
  const times: number[] = [];
  while (times.length < ROUNDS) {
    const word = `LOADED ${times.length}`;
    const buffer = Buffer.from(writeFiles([prepareProgram(programSaying(word, 4), id).file], id));
    const opened = await page.evaluate(() => performance.now());
    await page.getByTestId("open").setInputFiles({ name: `${id} ${word}`, mimeType: "", buffer });
    times.push((await whenShown(page, word)) - opened);
  }
  report(`A 4 KB tape, to its running: ${MACHINE_NAMES[id]}`, `${median(times).toFixed(0)} ms`, "5000 ms");
}

/** The figure is the browser's own count of all that the page and its workers hold, which needs isolation. */
async function hourWithRewind(browser: Browser, url: string): Promise<void> {
  const page = await newVisitor(browser);
  await page.goto(url);
  await write(page, HOUR_PROGRAM);
  await run(page);
  const speed = page.getByRole("combobox", { name: "Speed" });
  await speed.evaluate((select, value) => select.append(new Option(value)), `${HOUR_SPEED}`);
  await speed.selectOption(`${HOUR_SPEED}`);
  await page.locator("pre", { hasText: /MINUTE (6\d|[7-9]\d)/ }).waitFor({ state: "attached" });
  await page.getByRole("button", { name: "Go back in time" }).click();
  await page.locator('input[type=range][min="-60"]').waitFor();
  const bytes = await page.evaluate("performance.measureUserAgentSpecificMemory().then(({ bytes }) => bytes)");
  report("Memory after an emulated hour, with rewind full", `${(Number(bytes) / 1e6).toFixed(0)} MB`, "200 MB");
  await page.close();
}

/** Measures and prints each budget. Machines whose ROMs are not among `images` are left out. */
export async function benchPage(launch: LaunchOptions, images: readonly RomImage[]): Promise<void> {
  const site = await serveSite({ isolated: true });
  const args = [...(launch.args ?? []), "--enable-blink-features=ForceEagerMeasureMemory"];
  const browser = await chromium.launch({ ...launch, args });
  try {
    await firstVisit(browser, site.url);
    const page = await newVisitor(browser);
    const heard = await listenTo(page);
    await page.goto(site.url);
    const files = images.map(({ bytes }, at) => ({ name: `${at}.rom`, mimeType: "", buffer: Buffer.from(bytes) }));
    await page.getByTestId("open").setInputFiles(files);
    const ready = MACHINE_IDS.filter((id) => missingRoms(images, id).length === 0);
    for (const id of ready) {
      await page.locator(`nav [data-machine=${id}]`).click();
      await runFromEditor(page, id);
      await loadFromTape(page, id);
      await soundOnRun(page, id, heard);
      await keysWhileSaving(page, id);
    }
    await sideBySide(page, ready.length, heard);
    await page.close();
    await hourWithRewind(browser, site.url);
  } finally {
    await browser.close();
    await site.close();
  }
}
