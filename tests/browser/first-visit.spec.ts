import { unzipSync } from "fflate";
import { decode } from "fast-png";
import { listenTo, MOST_SCRIPT_BYTES, weighScripts } from "../../scripts/bench/page-probes.ts";
import { listingsOn } from "./tapes-of.ts";
import { expect, file, test } from "./visitor.ts";

function coloursIn(png: Buffer) {
  const { data, channels } = decode(png);
  const colours = new Set<string>();
  for (let at = 0; at < data.length; at += channels) colours.add(data.slice(at, at + 3).join());
  return colours;
}

test("the Spectrum is on, and one click on a card has a game running beside its keys", async ({ visitor, page }) => {
  const [heard, fetched] = [await listenTo(page), weighScripts(page, visitor.site)];
  await page.goto(visitor.site);
  await visitor.sees("1982 Sinclair Research");
  await expect(visitor.screen).toHaveAttribute("data-machine", "spectrum");
  await expect(page.getByText(/Amstrad has kindly given permission/)).toBeVisible();

  const card = visitor.button(/^Bomber/);
  const cyan = (colour: string) => /^0,(2\d\d),\1$/.test(colour);
  await expect.poll(async () => [...coloursIn(await card.locator("img").screenshot())].some(cyan)).toBe(true);

  await card.click();
  await visitor.sees("SCORE 0");
  expect.soft(fetched()).toBeLessThanOrEqual(MOST_SCRIPT_BYTES);
  await expect(page.getByRole("article")).toContainText("drops a bomb");
  await expect.poll(async () => [...coloursIn(await page.locator("canvas").screenshot())].some(cyan)).toBe(true);
  await expect(async () => {
    await page.keyboard.press("Space", { delay: 400 });
    await expect(visitor.screen).toContainText(/SCORE [1-9]/, { timeout: 500 });
  }).toPass();
  await expect.poll(async () => (await heard())[0].peak).toBeGreaterThan(0.1);

  const caption = page.locator(".caption");
  await visitor.click("Tape");
  await expect(caption).toContainText("drops a bomb");
  await visitor.click("BBC");
  await expect(caption).toBeEmpty();
});

test("an address names a machine and a program, and a whole collection is one click", async ({ visitor, page }) => {
  await page.goto(`${visitor.site}?machine=spectrum&program=BASIL`);
  await visitor.sees("1681");

  await visitor.click("All programs");
  await page.getByRole("searchbox").fill("no such program");
  const zip = unzipSync((await visitor.download("A zip of tapes")).buffer);
  expect(listingsOn(file("BASIL.tap", zip["BASIL.tap"]), "spectrum")[0]).toContain("REM BASIL");
  expect(listingsOn(await visitor.download("One long tape"), "spectrum")).toHaveLength(Object.keys(zip).length);

  await page.goto(`${visitor.site}?machine=oric&program=<b>NONE`);
  await visitor.wasTold("no machine called “oric”");
  await visitor.wasTold("no program called “<b>NONE”");
});

test("the library keeps its place and its search, and its pictures need no machine", async ({ visitor, page }) => {
  await page.route("**/screenshot-*.js", () => {});
  await page.goto(visitor.site);
  const last = page.locator(".card").last();
  await page.getByRole("searchbox").fill("e");
  await last.scrollIntoViewIfNeeded();
  await expect.poll(() => last.locator("img").evaluate((picture) => picture.naturalWidth)).toBeGreaterThan(300);
  const comingsBack = [
    () => visitor.click("Tape").then(() => visitor.click("Library")),
    () => last.click().then(() => visitor.click("All programs")),
    () => page.reload(),
  ];
  for (const comeBack of comingsBack) {
    await comeBack();
    await expect(last).toBeInViewport();
    await expect(page.getByRole("searchbox")).toHaveValue("e");
  }
});
