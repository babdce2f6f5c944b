// The page's budgets, measured on the built site in headless Chromium. docs/performance.md gives the method.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { type Browser, chromium, type LaunchOptions, type Page } from "@playwright/test";
import { SAMPLE_RATE } from "../../machines/io/speaker.ts";
import { missingRoms } from "../../roms-loader/choose.ts";
import type { RomImage } from "../../roms-loader/rom-set.ts";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { prepareProgram } from "../../tapes/programs/prepare.ts";
import { writeFiles } from "../../tapes/cassette/write-tape.ts";
import { median } from "./median.ts";
import { serveSite, SITE } from "./page-browser.ts";
import { listenTo, whenShown, workerNamed } from "./page-probes.ts";

const ROUNDS = 5;
const KEY_PRESSES = 40;
const LISTENING_SECONDS = 20;
const HOUR_SPEED = 40;
const FRAME_MILLISECONDS = 20;
const PATIENCE_MILLISECONDS = 1_200_000;

const FILLER = Array.from({ length: 100 }, (_, at) => `${100 + at} LET A=A*1+${at}:PRINT "THE QUICK BROWN FOX JUMPS"`);
/** Twenty-five lines of the filler take a kilobyte or a little more. */
const programSaying = (word: string, kilobytes: number): string =>
  [`10 PRINT "${word}"`, "20 STOP", ...FILLER.slice(0, 25 * kilobytes)].join("\n");
const BUSY_PROGRAM = "10 FOR I=1 TO 9\n20 PRINT SQR (I);\n30 NEXT I\n40 GOTO 10";
/** It shows the emulated minutes by the Spectrum's own count of frames, over a screen that never stands still. */
const HOUR_PROGRAM = `10 INK RND*6: PLOT RND*255,RND*160
20 PRINT AT 0,0;"MINUTE ";INT ((PEEK 23673+256*PEEK 23674)*256/3005): GO TO 10`;

function report(what: string, figure: string, budget: string): void {
  console.log(what.padEnd(58) + figure.padStart(24) + `   budget ${budget}`);
}

async function write(page: Page, listing: string): Promise<void> {
  await page.getByRole("button", { name: "Listing", exact: true }).click();
  await page.getByRole("textbox", { name: "Listing", exact: true }).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(listing);
  await page.getByText(/bytes free/).waitFor();
}

const run = (page: Page): Promise<void> => page.getByRole("button", { name: "Run", exact: true }).click();

async function newVisitor(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  return page;
}

async function firstVisit(browser: Browser, url: string): Promise<void> {
  const times = [];
  const scripts = new Set(["sw.js"]);
  while (times.length < ROUNDS) {
    const page = await newVisitor(browser);
    page.on("request", (request) => request.url().endsWith(".js") && scripts.add(request.url().slice(url.length)));
    await page.goto(url, { waitUntil: "commit" });
    times.push(await whenShown(page, "1982 Sinclair"));
    await page.locator(".card").first().click();
    await whenShown(page, "SCORE");
    await page.close();
  }
  const bytes = [...scripts].reduce((sum, path) => sum + gzipSync(readFileSync(join(SITE, path))).length, 0);
  report("First visit, to the Spectrum's prompt", `${median(times).toFixed(0)} ms`, "1000 ms");
  report("Gzipped script, up to a game running from its card", `${(bytes / 1000).toFixed(1)} KB`, "200 KB");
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

/** A held key goes into the matrix in the task that receives it, so its arrival in the worker is what is timed. */
async function keyPresses(page: Page): Promise<void> {
  await page.locator("nav [data-machine=spectrum]").click();
  await page.getByRole("button", { name: "Games" }).click();
  const arrivals = await (
    await workerNamed(page, "spectrum")
  ).evaluateHandle(() => {
    const times: number[] = [];
    const { postMessage } = MessagePort.prototype;
    // The worker's first reply to the page shows which port the page's calls come in on.
    MessagePort.prototype.postMessage = function (this: MessagePort, ...parts: [unknown]) {
      if (!Reflect.has(this, "isTimed")) {
        Object.assign(this, { isTimed: true }).addEventListener("message", ({ data }) => {
          if (data.path?.[0] === "hold") times.push(performance.timeOrigin + performance.now());
        });
      }
      postMessage.apply(this, parts);
    };
    return times;
  });
  await page.keyboard.up("a");
  const presses = await page.evaluateHandle(() => {
    const times: number[] = [];
    addEventListener("keydown", ({ timeStamp }) => times.push(performance.timeOrigin + timeStamp));
    return times;
  });
  for (let press = 0; press < KEY_PRESSES; press++) await page.keyboard.press("a", { delay: 97 });
  const [sent, arrived] = [await presses.jsonValue(), await arrivals.jsonValue()];
  if (arrived.length !== sent.length) throw new Error(`${arrived.length} of ${sent.length} key presses arrived`);
  const delays = sent.map((time, at) => arrived[at] - time);
  const figure = `${median(delays).toFixed(1)} ms, worst ${Math.max(...delays).toFixed(1)}`;
  report("A key press, to the machine", figure, `${FRAME_MILLISECONDS} ms`);
}

async function sideBySide(page: Page, count: number, heard: Awaited<ReturnType<typeof listenTo>>): Promise<void> {
  await page.getByRole("button", { name: "All five" }).click();
  await write(page, BUSY_PROGRAM);
  await run(page);
  await page
    .locator("pre", { hasText: "2.236" })
    .nth(count - 1)
    .waitFor({ state: "attached" });
  const listen = async (during: () => Promise<unknown>): Promise<string> => {
    const [before, start] = [await heard(), performance.now()];
    await during();
    const [after, seconds] = [await heard(), (performance.now() - start) / 1000];
    const slowest = Math.min(...after.map(({ played }, at) => played - before[at].played)) / SAMPLE_RATE / seconds;
    const gaps = after.reduce((sum, { underruns }, at) => sum + underruns - before[at].underruns, 0);
    return `${(100 * slowest).toFixed(0)}% speed, ${gaps} gaps`;
  };
  await page.waitForTimeout(2000);
  const steadily = await listen(() => page.waitForTimeout(1000 * LISTENING_SECONDS));
  report(`The slowest of ${count} machines side by side, for ${LISTENING_SECONDS} s`, steadily, "100%, no gap");
  const stalled = await listen(async () => {
    await page.evaluate(() => {
      for (const end = performance.now() + 500; performance.now() < end;);
    });
    await page.waitForTimeout(2000);
  });
  report("The same, with the main thread blocked for 500 ms", stalled, "100%, no gap");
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
    }
    await keyPresses(page);
    await sideBySide(page, ready.length, heard);
    await page.close();
    await hourWithRewind(browser, site.url);
  } finally {
    await browser.close();
    await site.close();
  }
}
