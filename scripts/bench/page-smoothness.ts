// Whether keys come on time and sound comes unbroken, while the page has other things to do.
import type { Page } from "@playwright/test";
import { SAMPLE_RATE } from "../../machines/io/speaker.ts";
import { MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { median } from "./median.ts";
import { type Heard, whenShown, workerNamed } from "./page-probes.ts";
import { report, run, write } from "./page-steps.ts";

const KEY_PRESSES = 40;
const RUNS = 5;
const LISTENING_SECONDS = 20;
const FRAME_MILLISECONDS = 20;
/** Long enough to take in the first autosave after Run. */
const AFTER_RUN_MILLISECONDS = 3500;
const BUSY_PROGRAM = "10 FOR I=1 TO 9\n20 PRINT SQR (I);\n30 NEXT I\n40 GOTO 10";

const NOTES: Record<MachineId, string> = {
  spectrum: "BEEP 1,0",
  bbc: "SOUND 1,-15,53,20",
  electron: "SOUND 1,-15,53,20",
  vic20: "POKE 36878,15:POKE 36875,225",
  dragon: "SOUND 89,16",
};

type Hearing = () => Promise<Heard[]>;

const total = (speakers: Heard[], figure: keyof Heard): number => speakers.reduce((sum, each) => sum + each[figure], 0);

/** Each Run replaces a program that is sounding a note with another. It leaves the last one running. */
export async function soundOnRun(page: Page, id: MachineId, heard: Hearing): Promise<void> {
  const before = await heard();
  for (let round = 0; round < RUNS; round++) {
    await write(page, `10 PRINT "NOTE ${round}"\n20 ${NOTES[id]}\n30 GOTO 20`);
    await run(page);
    await whenShown(page, `NOTE ${round}`);
    await page.waitForTimeout(AFTER_RUN_MILLISECONDS);
  }
  const after = await heard();
  const seconds = (total(after, "played") - total(before, "played")) / SAMPLE_RATE;
  const gaps = total(after, "underruns") - total(before, "underruns");
  report(`The sound through ${RUNS} Runs: ${MACHINE_NAMES[id]}`, `${gaps} gaps in ${seconds.toFixed(0)} s`, "no gap");
}

/**
 * The worst case: each key comes just after an autosave has been asked for. A held key goes into the matrix in the task
 * that receives it, so its arrival in the worker is what is timed.
 */
export async function keysWhileSaving(page: Page, id: MachineId): Promise<void> {
  await page.getByRole("button", { name: "Games" }).click();
  const inWorker = await (
    await workerNamed(page, id)
  ).evaluateHandle(() => {
    const seen = { arrivals: [] as number[], saves: 0 };
    const { postMessage } = MessagePort.prototype;
    // The worker's first reply to the page shows which port the page's calls come in on.
    MessagePort.prototype.postMessage = function (this: MessagePort, ...parts: [{ argumentList?: unknown[] }]) {
      if (!Reflect.has(this, "isTimed")) {
        Object.assign(this, { isTimed: true }).addEventListener("message", ({ data }) => {
          if (data.path?.[0] === "hold") seen.arrivals.push(performance.timeOrigin + performance.now());
        });
      }
      if (Object(parts[0].argumentList?.[0]).value?.type === "autosave") seen.saves++;
      postMessage.apply(this, parts);
    };
    return seen;
  });
  await page.keyboard.press("b", { delay: 97 });
  await inWorker.evaluate((seen) => Object.assign(seen, { arrivals: [], saves: 0 }));
  const inPage = await page.evaluateHandle(() => {
    const [presses, listening] = [[] as number[], new AbortController()];
    addEventListener(
      "keydown",
      ({ timeStamp }) => {
        presses.push(performance.timeOrigin + timeStamp);
        globalThis.document.dispatchEvent(new Event("visibilitychange"));
      },
      { capture: true, signal: listening.signal },
    );
    return { presses, listening };
  });
  for (let press = 0; press < KEY_PRESSES; press++) await page.keyboard.press("a", { delay: 297 });
  const sent = await inPage.evaluate(({ presses, listening }) => (listening.abort(), presses));
  const { arrivals, saves } = await inWorker.jsonValue();
  if (arrivals.length !== sent.length || saves < sent.length)
    throw new Error(`${sent.length} key presses led to ${arrivals.length} arrivals and ${saves} autosaves`);
  const delays = sent.map((time, at) => arrivals[at] - time);
  const figure = `${median(delays).toFixed(1)} ms, worst ${Math.max(...delays).toFixed(1)}`;
  report(`A key behind an autosave: ${MACHINE_NAMES[id]}`, figure, `${FRAME_MILLISECONDS} ms`);
}

export async function sideBySide(page: Page, count: number, heard: Hearing): Promise<void> {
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
