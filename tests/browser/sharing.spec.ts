import { decode } from "fast-png";
import { expect, test } from "./visitor.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("a link carries the listing and the machine, and overwrites nothing", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.write('10 PRINT "<b>£ SHARED</b>"');
  await page.getByRole("textbox", { name: "Name of the listing" }).fill("<img src=x> & co");
  await visitor.click("Share");
  await visitor.click(/^Copy link/);
  await visitor.wasTold("Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(new URL(link).search).toBe("");
  await visitor.click("Close");

  await visitor.write("10 REM MY OWN WORK");
  await visitor.type("1 print 1\n");
  await visitor.sees(/^ +1.PRINT 1/);
  await visitor.click("Dragon");
  await page.goto(link);
  await visitor.sees("<b>£ SHARED</b>");
  await expect(visitor.screen).toHaveAttribute("data-machine", "spectrum");
  await expect(page.getByRole("textbox", { name: "Name of the listing" })).toHaveValue("<img src=x> & co");

  await visitor.click(/^Your listings \(3/);
  await expect(visitor.button(/^Typed on the ZX Spectrum/)).toBeVisible();
  await visitor
    .button(/^<img src=x> & co/)
    .last()
    .click();
  await expect(visitor.editor).toHaveText("10 REM MY OWN WORK");

  await page.goto("about:blank");
  await page.goto(link.slice(0, -8));
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
});

test("the screen is saved as a picture, or copied as text", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.run('10 BORDER 2: PRINT "FIRST ROW"\'"SECOND ROW"');
  await visitor.sees("0 OK");
  await visitor.click("Share");
  await visitor.click("Copy as text");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^FIRST ROW\nSECOND ROW\n/);

  const { width, height, data } = decode((await visitor.download("Save as a picture")).buffer);
  expect(width / height).toBeCloseTo(4 / 3, 1);
  expect([data[0] > 150, data[1], data[2]]).toEqual([true, 0, 0]);
});
