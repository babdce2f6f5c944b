import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { findChromium, NO_CHROMIUM, serveSite } from "../../scripts/bench/page-browser.ts";
import type { Target } from "../../tapes/common/config.ts";
import { MACHINE_IDS, type MachineId } from "../../tapes/common/machine-id.ts";
import { outside } from "../support/outside.ts";
import { romPaths } from "../support/roms.ts";

export { expect };

export interface File {
  name: string;
  buffer: Buffer;
}

export const MACHINES = {
  spectrum: { button: "Spectrum", greeting: "1982 Sinclair" },
  bbc: { button: "BBC", greeting: /BBC Computer[^]*>/ },
  electron: { button: "Electron", greeting: /Acorn Electron[^]*>/ },
  vic20: { button: "VIC-20", greeting: "READY." },
  dragon: { button: "Dragon", greeting: /DRAGON DATA[^]*OK/ },
};

export const file = (name: string, contents: string | Uint8Array): File => ({ name, buffer: Buffer.from(contents) });
export const fileAt = (path: string) => file(basename(path), readFileSync(path));

/** Skips the test unless these files from outside the project are there. */
export function needs(...paths: string[]) {
  const missing = paths.find((path) => !existsSync(path));
  test.skip(missing !== undefined, `needs ${missing}`);
}

/** The ROMs that a visitor would have to bring. Without them the test is skipped. */
export function romsFor(...targets: Target[]) {
  const paths = [...new Set(targets.flatMap(romPaths))];
  needs(...paths);
  return paths.map(fileAt);
}

/** One of the outside files. Without it the test is skipped. */
export function outsideFile(path: string) {
  needs(outside(path));
  return fileAt(outside(path));
}

export const allRoms = () => romsFor(...MACHINE_IDS);

const escaped = (text: string) => text.replace(/[$*+?.()[\]{}|^\\]/g, "\\$&");

function recordNotices() {
  const seen = new WeakSet();
  globalThis.told = [];
  new MutationObserver(() => {
    for (const notice of document.querySelectorAll(".notice > p")) {
      if (!seen.has(notice)) globalThis.told.push(notice.textContent);
      seen.add(notice);
    }
  }).observe(document, { childList: true, subtree: true });
}

/** Someone using the page, by what they can see and read. */
export class Visitor {
  readonly page: Page;
  readonly site: string;

  constructor(page: Page, site: string) {
    this.page = page;
    this.site = site;
  }

  get screen() {
    return this.page.getByTestId("screen-text");
  }

  get editor() {
    return this.page.getByRole("textbox", { name: "Listing", exact: true });
  }

  get messages() {
    return this.page.getByRole("complementary", { name: "Messages" });
  }

  /** The menu under the name of the machine in front. */
  get model() {
    return this.page.getByRole("navigation", { name: "Machines" }).getByRole("combobox", { name: "Model" });
  }

  get keysDown() {
    return this.page.locator(".key.down");
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  click(name: string | RegExp) {
    return this.button(name).click();
  }

  key(id: string) {
    return this.page.locator(`[data-key=${JSON.stringify(id)}]`);
  }

  /** Opens the page with a machine at its prompt. It leaves the library, whose cards are costly to make. */
  async arrive(id: MachineId = "spectrum") {
    const roms = romsFor(id);
    await this.page.goto(`${this.site}?machine=${id}`);
    await this.leaveLibrary();
    if (roms.length > 0) await this.open(...roms);
    await this.sees(MACHINES[id].greeting);
  }

  async leaveLibrary() {
    await this.button("Tape").waitFor();
    if (!(await this.button("Machine").isVisible())) await this.click("Tape");
  }

  async choose(id: MachineId) {
    await this.click(MACHINES[id].button);
    await expect(this.screen).toHaveAttribute("data-machine", id);
  }

  sees(text: string | RegExp) {
    return expect(this.screen).toContainText(text);
  }

  /** Most notices go by themselves, sooner than a busy machine may look. Each one counts once. */
  async wasTold(text: string | RegExp) {
    const [source, flags] = text instanceof RegExp ? [text.source, text.flags] : [escaped(text), ""];
    const unheeded = () =>
      this.page.evaluate(
        ([source, flags]) => {
          const at = globalThis.told.findIndex((message) => new RegExp(source, flags).test(message));
          return at === -1 ? globalThis.told.join("\n") : globalThis.told.splice(at, 1)[0];
        },
        [source, flags],
      );
    await expect.poll(unheeded).toMatch(text);
  }

  /** A whole row of the screen. */
  seesRow(text: string) {
    return this.sees(new RegExp(`^ *${escaped(text)} *$`, "m"));
  }

  /** On the host's keyboard. */
  async type(text: string) {
    await this.page.getByRole("application").focus();
    await this.page.keyboard.type(text);
  }

  async paste(text: string) {
    await this.page.getByRole("application").evaluate((machine, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      machine.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** In a lesson, on the drawn keyboard, until the advice says this. */
  async pressLitKeys(until: string | RegExp) {
    const [lit, goal] = [
      this.page.locator(".key[data-light=now]"),
      this.page.getByRole("status").filter({ hasText: until }),
    ];
    for (;;) {
      await expect(lit.or(goal).first()).toBeVisible();
      if (await goal.isVisible()) return;
      await lit.click();
    }
  }

  /** Replaces what is in the editor. */
  async write(listing: string) {
    await this.click("Listing");
    await this.editor.click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(listing);
  }

  async run(listing: string) {
    await this.write(listing);
    await this.click("Run");
  }

  open(...files: File[]) {
    return this.page.getByTestId("open").setInputFiles(files.map((each) => ({ ...each, mimeType: "" })));
  }

  async drop(...files: File[]) {
    const dataTransfer = await this.page.evaluateHandle(
      (files) => {
        const transfer = new DataTransfer();
        for (const { name, bytes } of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      files.map(({ name, buffer }) => ({ name, bytes: [...buffer] })),
    );
    await this.page.getByRole("heading", { name: "Typein" }).dispatchEvent("drop", { dataTransfer });
  }

  /** Clicks a button, and gives the file that it downloads. */
  async download(name: string | RegExp): Promise<File> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(name)]);
    return file(download.suggestedFilename(), readFileSync(await download.path()));
  }

  /** The listings in the browser's storage, and the programs typed on the machines that are saved there. */
  keptTexts(): Promise<{ listings: string[]; typed: string[] }> {
    return this.page.evaluate(async () => {
      const result = <T>(request: IDBRequest<T>) =>
        new Promise<T>((done) => (request.onsuccess = () => done(request.result)));
      const database = await result(indexedDB.open("typein"));
      const records = await result(database.transaction("records").objectStore("records").getAll());
      database.close();
      return {
        listings: records.flatMap(({ text }) => text ?? []),
        typed: records.flatMap(({ typed }) => typed ?? []),
      };
    });
  }

  /** The page saves as it goes, and a closing tab has no time to; so this waits until it has. */
  hasKept(text: string) {
    return expect.poll(async () => Object.values(await this.keptTexts()).join()).toContain(text);
  }

  /** Waits until this tab's own session holds this. */
  async hasSaved(fields: object, id: MachineId = "spectrum") {
    const session = () =>
      this.page.evaluate(async (id) => {
        const result = <T>(request: IDBRequest<T>) =>
          new Promise<T>((done) => (request.onsuccess = () => done(request.result)));
        const database = await result(indexedDB.open("typein"));
        const key = `sessions/${JSON.parse(sessionStorage.getItem(`typein session ${id}`) ?? "0")}`;
        const record = await result(database.transaction("records").objectStore("records").get(key));
        database.close();
        return { ...record, bytes: undefined, thumbnail: undefined };
      }, id);
    await expect.poll(session).toMatchObject(fields);
  }

  /** Leaves the page, and has the browser clear all that it stored. */
  async loseStorage() {
    const tools = await this.page.context().newCDPSession(this.page);
    await this.page.goto("about:blank");
    await tools.send("Storage.clearDataForOrigin", { origin: new URL(this.site).origin, storageTypes: "all" });
  }

  /** The same person in another tab. */
  async inNewTab() {
    return new Visitor(await this.page.context().newPage(), this.site);
  }
}

export const test = base.extend<{ visitor: Visitor }, { site: string; chromiumFound: undefined }>({
  chromiumFound: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      base.skip(findChromium() === undefined, NO_CHROMIUM);
      await use(undefined);
    },
    { scope: "worker", auto: true },
  ],

  site: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const { url, close } = await serveSite();
      await use(url);
      await close();
    },
    { scope: "worker" },
  ],

  serviceWorkers: "block",

  /** Every test also checks that the page threw nothing, kept to its policy, and asked nothing of any other site. */
  visitor: async ({ page, context, site }, use) => {
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      if (request.isNavigationRequest() || request.url().startsWith("blob:")) return;
      const home = request.serviceWorker() ? site : request.frame().url();
      if (new URL(request.url()).origin !== new URL(home).origin) faults.push(`asked for ${request.url()}`);
    });
    await context.addInitScript(recordNotices);
    await use(new Visitor(page, site));
    expect(faults.filter((fault) => !fault.includes("on purpose"))).toEqual([]);
  },
});
