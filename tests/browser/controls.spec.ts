import { expect, test } from "./visitor.ts";

test("the caption follows the program through a rewind, NEW and a reset", async ({ visitor, page }) => {
  const caption = page.locator(".caption");
  await page.goto(`${visitor.site}?program=BASIL`);
  await visitor.sees("STOP statement");
  await visitor.click("Tape");
  const title = await caption.getByRole("button").innerText();
  await visitor.type("new\n");
  await visitor.sees("1982 Sinclair");
  await expect(caption).toBeEmpty();

  await visitor.click("Go back in time");
  const slider = page.getByRole("slider", { name: "Time" });
  await expect(slider).not.toHaveAttribute("min", "0");
  await expect(async () => {
    await slider.press("ArrowLeft");
    await expect(caption).toContainText(title, { timeout: 200 });
  }).toPass({ intervals: [0] });
  await visitor.click("Carry on from here");
  await expect(caption).toContainText(title);
  await visitor.click("Reset");
  await expect(caption).toBeEmpty();
});

test("a paused machine starts again when it is reset, or switched off and on", async ({ visitor }) => {
  await visitor.arrive();
  for (const control of ["Switch off and on", "Reset"]) {
    await visitor.type("print 6*7\n");
    await visitor.seesRow("42");
    await visitor.click("Pause");
    await visitor.click(control);
    await visitor.sees("1982 Sinclair");
  }
});

test("the first touch asks for sound that an iPhone plays when it is on silent", async ({ visitor, page }) => {
  await page.addInitScript(() => Object.assign(navigator, { audioSession: { type: "auto" } }));
  await visitor.arrive();
  expect(await page.evaluate("navigator.audioSession.type")).toBe("playback");
});
