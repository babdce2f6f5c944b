import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import sirv from "sirv";
import { SITE } from "../../scripts/bench/page-browser.ts";
import { serve } from "./other-site.ts";
import { tapeOf } from "./tapes-of.ts";
import { expect, test, Visitor } from "./visitor.ts";

test.use({ serviceWorkers: "allow" });

/** As a host has it after a new release: another page, and none of the old one's scripts. */
function release(folder: string) {
  const edit = (name: string, change: (text: string) => string) => {
    const text = readFileSync(`${folder}/${name}`, "utf8");
    expect(change(text)).not.toBe(text);
    writeFileSync(`${folder}/${name}`, change(text));
  };
  edit("index.html", (text) => text.replace("<title>Typein", "<title>Typein 2").replaceAll("./assets/", "./assets2/"));
  edit("sw.js", (text) => text.replaceAll("assets/", "assets2/").replace(/(index\.html["`],revision:["`])/, "$1two"));
  renameSync(`${folder}/assets`, `${folder}/assets2`);
}

test("a new release waits, says so, leaves the old one working, and takes over with the work kept", async ({
  page,
}, info) => {
  const folder = info.outputPath("site");
  cpSync(SITE, folder, { recursive: true });
  const host = await serve(sirv(folder, { dev: true }));
  try {
    const visitor = new Visitor(page, host.url);
    await visitor.arrive();
    await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
    await expect(visitor.messages).not.toContainText("new release");

    release(folder);
    await page.reload();
    await expect(visitor.messages).toContainText("A new release of Typein is waiting");
    await expect(page).toHaveTitle("Typein");
    await visitor.drop(tapeOf('10 PRINT "OLD SCRIPTS"', "spectrum"));
    await visitor.sees(/OLD SCRIPTS[^]*0 OK/);
    await visitor.type("20 print 6*7\n");
    await visitor.hasKept("6*7");

    await expect(async () => {
      await page.goto("about:blank");
      await page.waitForTimeout(1000);
      await page.goto(host.url);
      expect(await page.title()).toBe("Typein 2");
    }).toPass();
    await visitor.type("run\n");
    await visitor.sees(/OLD SCRIPTS\n42/);
    await expect(visitor.messages).not.toContainText("new release");
  } finally {
    host.close();
  }
});
