import type { Locator } from "@playwright/test";
import { tapeOf } from "./tapes-of.ts";
import { allRoms, expect, file, test, type Visitor } from "./visitor.ts";

const [UPRIGHT, ON_ITS_SIDE] = [
  { width: 390, height: 844 },
  { width: 844, height: 390 },
];

test.use({ viewport: UPRIGHT, hasTouch: true, isMobile: true, deviceScaleFactor: 2 });

const padButton = ({ page }: Visitor, name: string) => page.locator(".pad").getByRole("button", { name, exact: true });

/** Puts a thumb on each, and lifts all others. */
async function thumbsOf({ page }: Visitor) {
  const session = await page.context().newCDPSession(page);
  let isDown = false;
  return async (...buttons: Locator[]) => {
    if (isDown) await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    const boxes = await Promise.all(buttons.map((button) => button.boundingBox()));
    const touchPoints = boxes.map((box, id) => ({ id, x: box.x + box.width / 2, y: box.y + box.height / 2 }));
    isDown = buttons.length > 0;
    if (isDown) await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  };
}

/** The names of the buttons that are shown but lie off the window or under something else. */
function unreachable({ page }: Visitor, selector: string) {
  return page.locator(selector).evaluateAll((buttons) =>
    buttons
      .filter((button) => {
        const { x, y, width, height, right, bottom } = button.getBoundingClientRect();
        const isInside = x >= 0 && y >= 0 && right <= innerWidth + 0.5 && bottom <= innerHeight + 0.5;
        return width > 0 && !(isInside && button.contains(document.elementFromPoint(x + width / 2, y + height / 2)));
      })
      .map((button) => button.ariaLabel ?? button.textContent),
  );
}

test("a card's keys become a pad, which is in reach upright, on its side and in full screen", async ({
  visitor,
  page,
}) => {
  await page.goto(`${visitor.site}?program=ROADRACE`);
  await expect(page.locator(".pad button")).toHaveText(["Z", "X"]);
  for (const size of [UPRIGHT, ON_ITS_SIDE]) {
    await page.setViewportSize(size);
    for (const toggle of ["Full screen", "Leave full screen"]) {
      await expect.poll(() => unreachable(visitor, ".stage button")).toEqual([]);
      await expect(page.locator("canvas")).toBeInViewport({ ratio: 0.99 });
      await visitor.button(toggle).tap();
      await expect(visitor.button(toggle)).toBeHidden();
    }
  }
  await visitor.button("Show the keyboard").tap();
  await expect(page.locator(".pad")).toBeHidden();
  await visitor.button("Full screen").tap();
  await expect(visitor.key("Z")).toBeVisible();
  await expect.poll(() => unreachable(visitor, ".stage button")).toEqual([]);
});

test("a listing's own keys are found and can be held, and the keyboard comes back for INPUT", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.run(
    '10 LET k$=INKEY$: PRINT AT 0,0;"[";k$;"] "\n20 IF k$="o" OR k$="p" OR k$="q" OR k$="a" THEN REM\n30 IF k$<>"m" THEN GO TO 10\n40 INPUT n$',
  );
  await expect(page.locator(".pad button")).toHaveText(["O", "P", "Q", "A", "M"]);
  const hold = await thumbsOf(visitor);
  await hold(padButton(visitor, "P"));
  await visitor.sees("[p]");
  await hold();
  await visitor.sees("[]");
  await hold(padButton(visitor, "M"));
  await expect(visitor.key("ENTER")).toBeVisible();
  await expect(visitor.keysDown).toHaveCount(0);
});

test("a tape's pad is the joystick, and takes two thumbs", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.open(tapeOf('10 PRINT AT 0,0;"[";IN 31;"]  ": GO TO 10', "spectrum"));
  await visitor.sees("[0]");
  await page.setViewportSize(ON_ITS_SIDE);
  await expect(padButton(visitor, "Fire")).toBeInViewport();
  const hold = await thumbsOf(visitor);
  await hold(padButton(visitor, "Up and right"), padButton(visitor, "Fire"));
  await visitor.sees("[25]");
  await hold();
  await visitor.sees("[0]");
});

test("All five lie in a row of screens that are large enough to read", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.open(...allRoms());
  await visitor.click("All five");
  await expect(page.locator("canvas")).toHaveCount(5);
  for (const canvas of await page.locator("canvas").all()) {
    await canvas.scrollIntoViewIfNeeded();
    await expect(canvas).toBeInViewport({ ratio: 0.99 });
    // The notice about the ROMs takes some of the room until it goes.
    await expect.poll(async () => (await canvas.boundingBox()).width).toBeGreaterThan(300);
  }
});

test("notices cover no button", async ({ visitor, page }) => {
  await visitor.arrive();
  for (const name of ["one.tzx", "two.tzx"]) await visitor.open(file(name, new Uint8Array([0, 1, 2, 255])));
  await expect(visitor.messages.getByRole("alert")).toHaveCount(2);
  await visitor.write("10 PRINT 1");
  const others = ":is(button, select):not(.notices *, .page *)";
  for (const size of [UPRIGHT, ON_ITS_SIDE, { width: 820, height: 1180 }, { width: 1280, height: 800 }]) {
    await page.setViewportSize(size);
    for (const tab of size.width < 960 ? ["Listing", "Machine"] : ["Listing"]) {
      await visitor.click(tab);
      await expect(visitor.messages.getByRole("alert").first()).toBeInViewport({ ratio: 0.9 });
      await expect.poll(() => unreachable(visitor, others)).toEqual([]);
    }
  }
});

test("a lesson on a long line leaves the keys and the next character in reach", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.write(`10 REM ${"a".repeat(90)}z${"b".repeat(200)}`);
  await visitor.click("Type it in");
  await expect(page.getByRole("status")).toHaveText("Press 1");
  await visitor.type(`10 rem ${"a".repeat(90)}`);
  await expect(page.getByRole("status")).toHaveText("Press Z");
  await expect(page.locator(".lesson mark")).toBeInViewport({ ratio: 0.5 });
  for (const size of [
    { width: 360, height: 640 },
    { width: 667, height: 331 },
  ]) {
    await page.setViewportSize(size);
    await expect.poll(() => unreachable(visitor, "button")).toEqual([]);
    expect((await visitor.key("Z").boundingBox()).width).toBeGreaterThan(30);
  }
});
