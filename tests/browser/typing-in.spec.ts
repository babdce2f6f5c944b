import { nameOf } from "../../tapes/common/config.ts";
import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { romPaths } from "../support/roms.ts";
import { expect, fileAt, needs, test, type Visitor } from "./visitor.ts";

const PROGRAM = '1 FOR I=8 TO 9\n2 PRINT "A";SQR (I*I)\n3 NEXT I';

const litKey = ({ page }: Visitor) => page.locator(".key[data-light=now]");
const advice = ({ page }: Visitor) => page.getByRole("status");

async function pressLitKeys(visitor: Visitor, until: string | RegExp) {
  const goal = advice(visitor).filter({ hasText: until });
  for (;;) {
    await expect(litKey(visitor).or(goal).first()).toBeVisible();
    if (await goal.isVisible()) return;
    await litKey(visitor).click();
  }
}

for (const id of MACHINE_IDS) {
  test(`a whole program is typed on the ${id}'s overlay by the lit keys alone`, async ({ visitor }) => {
    await visitor.arrive(id);
    await visitor.write(PROGRAM);
    await visitor.click("Type it in");
    await pressLitKeys(visitor, "That is all 3 lines");
    await visitor.click("Run it");
    await visitor.sees(/A *8\s+A *9/);
  });
}

test("a slip shows at once, a wrong line is caught, and the rest can be left to the page", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.write('10 PRINT 12\n20 PRINT "THE REST"\n30 PRINT 3*3');
  await visitor.click("Type it in");
  await expect(page.getByRole("listitem").filter({ has: page.locator(".ruler") })).toContainText("10 PRINT 12");
  await expect(litKey(visitor)).toHaveAttribute("data-key", "1");

  await visitor.key("9").click();
  await expect(advice(visitor)).toContainText("A slip");
  await pressLitKeys(visitor, "Press 1");

  await visitor.type("10 print 13\n");
  await expect(advice(visitor)).toContainText("The machine stored “10 PRINT 13”");
  await visitor.type("11 print 12\n");
  await expect(advice(visitor)).toContainText("The machine stored “11 PRINT 12”");
  await pressLitKeys(visitor, "Press 2");
  await pressLitKeys(visitor, "Press ENTER");
  await litKey(visitor).click();
  await expect(page.getByRole("listitem").filter({ has: page.locator(".ruler") })).toContainText("THE REST");

  await visitor.type("20 pr");
  await visitor.click("Finish it for me");
  await visitor.click("Run it");
  await visitor.sees(/^12\nTHE REST\n9\n/);
});

test("a master program is typed in over its subroutines", async ({ visitor, page }) => {
  await page.goto(`${visitor.site}?program=BASIL`);
  await visitor.sees("1681");
  await visitor.click("Type it in");
  await expect(advice(visitor)).toContainText("Press 1");
  await expect(visitor.screen).not.toContainText("1681");
  await visitor.click("Finish it for me");
  await visitor.click("Run it");
  await visitor.sees("1681");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });

  const keysOf = (text: string) => [...text].map((key) => (key === " " ? "SPACE" : key));
  const spelledOut = (shift: string, enter: string) => [
    ...[...keysOf("10 PRINT"), shift, "2", "H", "I", shift, "2", enter],
    ...[...keysOf("RUN"), enter],
  ];
  const [caps, symbol] = ["CAPS SHIFT", "SYMBOL SHIFT"];
  const KEYS = {
    spectrum: ["1", "0", "P", symbol, "P", caps, "H", caps, "I", symbol, "P", "ENTER", "R", "ENTER"],
    bbc: spelledOut("SHIFT", "RETURN"),
    electron: spelledOut("SHIFT", "RETURN"),
    vic20: spelledOut("LEFT SHIFT", "RETURN"),
    dragon: spelledOut("LEFT SHIFT", "ENTER"),
  };

  for (const id of MACHINE_IDS) {
    test(`a program is entered and run on the ${id} by touch alone`, async ({ visitor, page }) => {
      await visitor.arrive(id);
      await expect(page.locator("canvas")).toBeInViewport({ ratio: 0.99 });
      await expect(page.getByRole("toolbar")).toBeInViewport({ ratio: 0.99 });
      expect(await page.evaluate(() => [document.body.scrollWidth, document.body.scrollHeight])).toEqual([390, 664]);
      for (const key of KEYS[id]) await visitor.key(key).tap();
      await visitor.seesRow("HI");
    });
  }
});

test("a Spectrum lesson follows one's own keyboard, the cursor keys and a running program", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.write("10 FOR i=1 TO 2\n20 PRINT i*21\n30 NEXT i");
  await visitor.click("Type it in");
  await expect(advice(visitor)).toHaveText("Press 1");
  await visitor.type("10f");
  await visitor.sees("10 FOR");
  await expect(advice(visitor)).toHaveText("Press I");
  await visitor.type("i=1 to");
  await expect(advice(visitor)).toHaveText("Type a space to finish TO.");
  await visitor.type(" 2\n20 prin");
  await expect(advice(visitor)).toContainText("Go on spelling PRINT after “prin”");
  await visitor.type("t xy");
  await page.keyboard.press("ArrowLeft");
  await expect(advice(visitor)).toContainText("to get back to your place");
  await pressLitKeys(visitor, "Press 3");

  await visitor.type("pause 0: go to 0\n");
  await expect(advice(visitor)).toContainText("Something is running");
  await visitor.click("Finish it for me");
  await expect(advice(visitor)).toContainText("That is all 3 lines");
  await visitor.type("run");
  await page.keyboard.press("ArrowLeft");
  await visitor.click("Run it");
  await visitor.sees(/^21\n42\n/);
});

test("a line that cannot be typed is put in beforehand, with a warning", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.write('10 PRINT "\\{0x06}TAB"\n20 PRINT "REST"');
  await visitor.click("Type it in");
  await expect(visitor.messages).toContainText(/Line 10 has .* which no key types/);
  await expect(page.locator(".lesson-page li")).toHaveCount(1);
  await visitor.click("Finish it for me");
  await visitor.click("Run it");
  await visitor.sees(/^ {16}TAB\nREST/);
});

for (const target of [
  { machine: "spectrum", options: { model: "128k" } },
  { machine: "dragon", options: { model: "coco" } },
] as const) {
  test(`the lit keys alone type a program on the ${nameOf(target)}`, async ({ visitor, page }) => {
    needs(...romPaths(target));
    await page.goto(`${visitor.site}?machine=${target.machine}&model=${target.options.model}`);
    await visitor.open(...romPaths(target).map(fileAt));
    await visitor.sees(/128 BASIC|EXTENDED COLOR BASIC/);
    await visitor.write(PROGRAM);
    await visitor.click("Type it in");
    await pressLitKeys(visitor, "That is all 3 lines");
    await expect(page.getByRole("toolbar", { name: `${nameOf(target)} keyboard` })).toBeVisible();
    await visitor.click("Run it");
    await visitor.sees(/A *8\s+A *9/);
  });
}
