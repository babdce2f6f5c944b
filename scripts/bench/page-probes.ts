// Ways to look into the page from outside, for the browser tests and the benchmark.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page, Worker } from "@playwright/test";
import { SITE } from "./page-browser.ts";

/** Gzipped, from a first visit up to a game running from its card. */
export const MOST_SCRIPT_BYTES = 200_000;

export interface Heard {
  readonly played: number;
  readonly peak: number;
  readonly underruns: number;
}

type Listening = typeof globalThis & { speakers: AudioWorkletNode[] };

/** Call it before the page is loaded. The function that it gives says what each machine's speaker has played. */
export async function listenTo(page: Page): Promise<() => Promise<Heard[]>> {
  await page.addInitScript(() => {
    const speakers: AudioWorkletNode[] = ((globalThis as Listening).speakers = []);
    globalThis.AudioWorkletNode = class extends AudioWorkletNode {
      constructor(...parts: ConstructorParameters<typeof AudioWorkletNode>) {
        super(...parts);
        speakers.push(this);
      }
    };
  });
  return () =>
    page.evaluate(() =>
      Promise.all(
        (globalThis as Listening).speakers.map(
          ({ port }) =>
            new Promise<Heard>((resolve) => {
              port.onmessage = ({ data }) => resolve(data);
              port.postMessage("report");
            }),
        ),
      ),
    );
}

/** Call it before the page is loaded. The function that it gives sums the scripts fetched so far, gzipped. */
export function weighScripts(page: Page, site: string): () => number {
  const scripts = new Set(["sw.js"]);
  page.on("request", (request) => request.url().endsWith(".js") && scripts.add(request.url().slice(site.length)));
  return () => [...scripts].reduce((sum, path) => sum + gzipSync(readFileSync(join(SITE, path))).length, 0);
}

/** Resolves to the page's own time at which the screen first showed the text. */
export async function whenShown(page: Page, text: string): Promise<number> {
  const shownAt = (wanted: string): number | false | undefined =>
    globalThis.document.querySelector("pre")?.textContent.includes(wanted) && performance.now();
  return Number(await (await page.waitForFunction(shownAt, text)).jsonValue());
}

/** A machine's worker is named by its id. */
export async function workerNamed(page: Page, name: string): Promise<Worker> {
  for (const worker of page.workers()) {
    if ((await worker.evaluate(() => Reflect.get(globalThis, "name")).catch(() => "")) === name) return worker;
  }
  throw new Error(`the page has no worker named ${name}`);
}
