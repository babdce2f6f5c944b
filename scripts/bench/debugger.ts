// The debugger's budgets: every model in Node, and then ten minutes of history in the page.
import { type Browser, chromium, type LaunchOptions } from "@playwright/test";
import { Debugger } from "../../machines/debugger/debugger.ts";
import { stillPicture } from "../../machines/debugger/still-picture.ts";
import { createMachine } from "../../machines/models.ts";
import { Operator } from "../../machines/operator/operator.ts";
import { Session } from "../../machines/session/session.ts";
import { EVERY_MODEL } from "../../machines/spec.ts";
import { chooseRoms, missingRoms } from "../../roms-loader/choose.ts";
import type { RomImage } from "../../roms-loader/rom-set.ts";
import { dialectFor } from "../../tapes/basic/dialects.ts";
import { type MachineConfig, nameOf } from "../../tapes/common/config.ts";
import { MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { median } from "./median.ts";
import { serveSite } from "./page-browser.ts";
import { newVisitor, report, run, write } from "./page-steps.ts";
import { listingFor } from "./workloads.ts";

const WARM_UP_SECONDS = 10;
const STEPS = 21;
/** Between two steps, so that they fall at all distances from a checkpoint. */
const APART_SECONDS = 0.37;
const FLAT_OUT = 100;
/** The one that needs no ROMs, and the one that runs the most statements and replays the slowest. */
const IN_PAGE: readonly MachineId[] = ["spectrum", "bbc"];
/** It runs all the statements that it can, and keeps changing the screen and an array. */
const HISTORY_PROGRAM = `10 DIM H(500)
20 FOR I=1 TO 500:LET H(I)=H(I)+1:FOR J=1 TO 20:NEXT J:PRINT I;:SCROLL:NEXT I
30 GOTO 20`;

/** The wall clock also counts other processes, and CPU time the compiler's threads, so the lesser is the truer. */
function millisecondsFor(work: () => unknown): number {
  const [start, before] = [performance.now(), process.cpuUsage()];
  work();
  const { user, system } = process.cpuUsage(before);
  return Math.min(performance.now() - start, (user + system) / 1000);
}

const spread = (times: number[]): string => `${median(times).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)}`;

function inNode(config: MachineConfig, images: readonly RomImage[]): void {
  const program = dialectFor(config).tokenise(listingFor(config.machine, "graphics"));
  const start = (): Operator =>
    new Operator(createMachine(config, chooseRoms(images, config).roms)).install(program).enter("RUN");
  const [bare, closed, debug] = [start(), new Session(start()), new Debugger(new Session(start()))];
  const runners = [bare, closed, debug.session];
  for (const runner of runners) runner.advance(WARM_UP_SECONDS);
  const rounds = Array.from({ length: STEPS }, () =>
    runners.map((runner) => millisecondsFor(() => runner.advance(0.5))),
  );
  const [whenClosed, whenOpen] = [1, 2].map((at) => median(rounds.map((times) => times[0] / times[at])).toFixed(2));
  const times = Array.from({ length: STEPS }, () => {
    debug.session.advance(APART_SECONDS);
    return millisecondsFor(() => [debug.stepBack(), debug.basic.variables, stillPicture(debug.session.operator)]);
  });
  report(`A step back: ${nameOf(config)}`, spread(times), "100 ms");
  console.log(`  Speed over a bare machine's: ${whenClosed} keeping history, ${whenOpen} with the debugger open`);
}

async function inPage(browser: Browser, url: string, id: MachineId, images: readonly RomImage[]): Promise<void> {
  const page = await newVisitor(browser);
  const button = (name: string): ReturnType<typeof page.getByRole> => page.getByRole("button", { name, exact: true });
  await page.goto(`${url}?machine=${id}`);
  const files = Object.entries(chooseRoms(images, id).roms).map(([role, { bytes }]) => ({
    name: `${role}.rom`,
    mimeType: "",
    buffer: Buffer.from(bytes),
  }));
  await page.getByTestId("open").setInputFiles(files);
  await write(page, HISTORY_PROGRAM.replace(":SCROLL", id === "spectrum" ? ":POKE 23692,9" : ""));
  await button("Debug").click();
  await button("Timings").click();
  await run(page);
  const speed = page.getByRole("combobox", { name: "Speed" });
  await speed.evaluate((select, value) => select.append(new Option(value)), `${FLAT_OUT}`);
  await speed.selectOption(`${FLAT_OUT}`);
  await page.getByText("History goes back 10:0").waitFor();
  await speed.selectOption("1");
  const times: number[] = [];
  while (times.length < STEPS) {
    await button("Stop").click();
    await button("Continue").waitFor();
    times.push(await button("Back").evaluate(timeClick));
    await button("Continue").click();
    await page.waitForTimeout(1000 * APART_SECONDS);
  }
  const bytes = await page.evaluate("performance.measureUserAgentSpecificMemory().then(({ bytes }) => bytes)");
  report(`Back, to the panel's answer: ${MACHINE_NAMES[id]}`, spread(times), "100 ms");
  report(
    `Memory with ten minutes of history: ${MACHINE_NAMES[id]}`,
    `${(Number(bytes) / 1e6).toFixed(0)} MB`,
    "200 MB",
  );
  await page.close();
}

/** It runs in the page. The panel has answered once it offers the way back to the present. */
function timeClick(back: HTMLElement): Promise<number> {
  return new Promise((resolve) => {
    const [start, position] = [performance.now(), back.ownerDocument.querySelector(".debugger .position") ?? back];
    const observer = new MutationObserver(() => {
      if (!position.textContent.includes("The present")) return;
      observer.disconnect();
      resolve(performance.now() - start);
    });
    observer.observe(position, { subtree: true, childList: true });
    back.click();
  });
}

/** Models whose ROMs are not among `images` are left out, and so is the page if there is no browser. */
export async function benchDebugger(launch: LaunchOptions | undefined, images: readonly RomImage[]): Promise<void> {
  for (const config of EVERY_MODEL) if (missingRoms(images, config).length === 0) inNode(config, images);
  if (launch === undefined) return;
  const site = await serveSite({ isolated: true });
  const args = [...(launch.args ?? []), "--enable-blink-features=ForceEagerMeasureMemory"];
  const browser = await chromium.launch({ ...launch, args });
  try {
    for (const id of IN_PAGE) if (missingRoms(images, id).length === 0) await inPage(browser, site.url, id, images);
  } finally {
    await browser.close();
    await site.close();
  }
}
