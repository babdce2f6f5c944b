import type { Locator, Page } from "@playwright/test";
import { zipSync } from "fflate";
import sirv from "sirv";
import { SITE } from "../../scripts/bench/page-browser.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { writeDfsDisc } from "../../tapes/discs/dfs-write.ts";
import { serve } from "./other-site.ts";
import { tapeOf } from "./tapes-of.ts";
import { test as base, expect, outsideFile, romsFor, Visitor } from "./visitor.ts";

interface Article {
  /** Where Typein is. */
  site: string;
  /** Shows an article at another origin, with these files beside it, and gives its machines. */
  show(body: string, files?: Record<string, Uint8Array>): Promise<Locator>;
}

const test = base.extend<{ article: Article }>({
  article: async ({ page, context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(fault.error().message));
    let served: Record<string, string | Uint8Array> = {};
    const typein = await serve(
      sirv(SITE, { dev: true, setHeaders: (response) => response.setHeader("Access-Control-Allow-Origin", "*") }),
    );
    const author = await serve(({ url = "" }, response) => {
      const file = served[url.slice(1)];
      response
        .writeHead(file === undefined ? 404 : 200, url === "/" ? { "Content-Type": "text/html; charset=utf-8" } : {})
        .end(file);
    });
    await use({
      site: typein.url,
      async show(body, files) {
        const script = body.includes("embed.js") ? "" : `<script type="module" src="${typein.url}embed.js"></script>`;
        served = {
          ...files,
          "": `<!doctype html><style>typein-machine { width: 300px; float: left }</style>${script}${body}`,
        };
        await page.goto(author.url);
        return page.locator("typein-machine");
      },
    });
    for (const server of [typein, author]) server.close();
    expect(faults).toEqual([]);
  },
});

const screenOf = (machine: Locator) => machine.evaluate((element) => element.screenText.join("\n"));
const shows = (machine: Locator, text: RegExp) => expect.poll(() => screenOf(machine)).toMatch(text);
const workersIn = (page: Page) => expect.poll(() => page.workers().length);

async function openInTypein(machine: Locator, site: string) {
  const [tab] = await Promise.all([
    machine.page().context().waitForEvent("page"),
    machine.getByRole("link", { name: "Open in Typein" }).click(),
  ]);
  return new Visitor(tab, site);
}

test("two Spectrums run in one article, and each takes keys only while it has the focus", async ({ article, page }) => {
  const echo = (name: string) => `<typein-machine machine="spectrum" autostart keyboard>
      10 PRINT "${name}"
      20 INPUT a: PRINT "GOT ";a
    </typein-machine>`;
  const machines = await article.show(`<p class="key legend">Prose <input></p>${echo("ONE")}${echo("TWO")}`);
  const [one, two] = [machines.nth(0), machines.nth(1)];
  await shows(one, /^ONE/);
  await shows(two, /^TWO/);
  await page.keyboard.type("9");
  await page.getByRole("textbox").pressSequentially("8");
  await one.getByRole("application").click();
  await page.keyboard.type("1\n");
  for (const key of ["2", "ENTER"]) await two.locator(`[data-key="${key}"]`).click();
  await shows(one, /^ONE\nGOT 1$/m);
  await shows(two, /^TWO\nGOT 2$/m);
  await expect(page.getByRole("textbox")).toHaveValue("8");
  expect(await one.evaluate((element) => element.screenText.length)).toBe(24);

  await expect(page.getByText("Prose")).toHaveCSS("position", "static");
  const leftBehind = await page.evaluate(async () => [
    ...[...document.styleSheets].slice(1),
    ...document.adoptedStyleSheets,
    ...(await indexedDB.databases()),
    ...(await caches.keys()),
    ...Object.keys({ ...localStorage, ...sessionStorage }),
    ...(await navigator.serviceWorker.getRegistrations()),
  ]);
  expect(leftBehind).toEqual([]);

  await workersIn(page).toBe(2);
  await one.evaluate((element) => element.remove());
  await workersIn(page).toBe(1);
});

test("nothing heavy loads before a machine starts, and one out of sight stands still", async ({ article, page }) => {
  let bytes = 0;
  const weigh = async (response) => (bytes += (await response.body()).length);
  page.on("response", weigh);
  const counter = '10 FOR i=1 TO 1E6: PRINT AT 0,0;"N";i: NEXT i';
  const machines = await article.show(`<typein-machine>${counter}</typein-machine>
    <div style="clear: both; height: 300vh"></div><typein-machine program="basil" autostart></typein-machine>`);
  const [top, bottom] = [machines.nth(0), machines.nth(1)];
  await expect(top.getByRole("link")).toBeVisible();
  await page.waitForLoadState("networkidle");
  page.off("response", weigh);
  expect(bytes).toBeLessThan(40_000);
  expect([page.workers().length, await screenOf(top)]).toEqual([0, ""]);

  await top.getByRole("button", { name: "Run on the ZX Spectrum" }).click();
  await shows(top, /^N\d/);
  await expect(top.getByRole("application")).toBeFocused();
  await bottom.scrollIntoViewIfNeeded();
  await shows(bottom, /\S/);
  const still = await screenOf(top);
  await shows(bottom, /1681/);
  expect(await screenOf(top)).toBe(still);
  await top.scrollIntoViewIfNeeded();
  await expect.poll(() => screenOf(top)).not.toBe(still);
  await (await openInTypein(bottom, article.site)).sees("1681");
});

test("a tape and ROMs come by address, and go along to Typein", async ({ article }) => {
  const roms = zipSync(Object.fromEntries(romsFor("dragon").map(({ name, buffer }) => [name, buffer])));
  const machine = await article.show('<typein-machine src="game" roms="roms.zip" autostart></typein-machine>', {
    game: tapeOf('10 PRINT "FROM TAPE"', "dragon").buffer,
    "roms.zip": roms,
  });
  await shows(machine, /FROM TAPE/);
  const visitor = await openInTypein(machine, article.site);
  await visitor.sees("FROM TAPE");
  await expect(visitor.screen).toHaveAttribute("data-machine", "dragon");
});

test("a model is named or follows from the listing, and a disc boots", async ({ article }) => {
  const roms = [...romsFor("bbc"), outsideFile("models/roms/dfs-1.2.rom")];
  const data = DIALECTS.bbc.tokenise('10 PRINT "PAGE ";~PAGE');
  const machines = await article.show(
    `<typein-machine model="16k" autostart>10 PRINT "TOP ";PEEK 23733</typein-machine>
     <typein-machine autostart>10 PLAY "c": PRINT "PLAYED"</typein-machine>
     <typein-machine src="one.ssd" roms="roms.zip" autostart></typein-machine>`,
    {
      "one.ssd": writeDfsDisc([{ name: "ONE", kind: "basic", data }]),
      "roms.zip": zipSync(Object.fromEntries(roms.map(({ name, buffer }) => [name, buffer]))),
    },
  );
  for (const [at, text] of [/TOP 127/, /^PLAYED/, /PAGE 1900/].entries()) await shows(machines.nth(at), text);
  const visitor = await openInTypein(machines.first(), article.site);
  await visitor.sees("TOP 127");
});

test("bad attributes show a message in the machine's place, until they are mended", async ({ article, page }) => {
  const cases = {
    'machine="<b>oric">': 'there is no machine "<b>oric"; use spectrum, bbc',
    'model="+3">': 'has no model "+3"; use 48k',
    'program="BASIL">10 STOP': "only one thing",
    ">10 IF A<B THEN PRINT A>B": "read as HTML",
    'program="NONE">': "no program called “NONE”",
    'src="lost.tap">': "lost.tap could not be fetched: its server answered 404",
    'src="junk.tap">': "junk.tap",
    'machine="bbc">10 END': "the BBC Micro needs ROMs",
    '>10 PRINT "€"': "line 1, column 11",
  };
  const body = Object.keys(cases).map(
    (rest) => `<div><typein-machine style="width: 130px" autostart ${rest}</typein-machine></div>`,
  );
  // The tag that "<B" opens would otherwise go on round all that follows.
  const machines = await article.show(body.join("</b>"), { "junk.tap": Uint8Array.of(1, 2, 3, 0, 0, 7) });
  for (const [at, message] of Object.values(cases).entries())
    await expect(machines.nth(at).getByRole("alert")).toContainText(message);
  await workersIn(page).toBe(0);
  await machines.first().evaluate((element) => element.setAttribute("machine", "spectrum"));
  await shows(machines.first(), /1982 Sinclair/);
});

test("Share's snippet runs in another page, where any listing stays text", async ({ article, page }) => {
  const lines = ["</typein-machine><b>&amp;", "</script><!-- £"];
  const visitor = new Visitor(page, article.site);
  await visitor.arrive();
  await visitor.write(lines.map((line, at) => `${at + 1} IF 1<2 THEN PRINT "${line}"`).join("\n"));
  await visitor.click("Share");
  const snippet = await page.getByRole("textbox", { name: "HTML to embed the listing" }).inputValue();

  const inScript =
    '<typein-machine autostart><script type="text/basic">10 LET a=1: IF 0<a THEN PRINT "<b>&lt;"</script></typein-machine>';
  const machines = await article.show(snippet + inScript);
  await expect.poll(() => screenOf(machines.first())).toContain(lines.join("\n"));
  await shows(machines.last(), /^<b>&lt;/);
  await expect(page.locator("b")).toHaveCount(0);
  await (await openInTypein(machines.first(), article.site)).sees(lines[0]);
});
