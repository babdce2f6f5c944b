import { unzipSync } from "fflate";
import { writeFragment } from "../../web/jobs/share-link.ts";
import { tapeOf } from "./tapes-of.ts";
import { expect, test, type Visitor } from "./visitor.ts";

const keptForYou = ({ page }: Visitor) => page.getByRole("list", { name: "Kept for you" }).getByRole("button");

async function typeOverTape(visitor: Visitor) {
  await visitor.drop(tapeOf('10 PRINT "FROM TAPE"', "spectrum", "KEEPER"));
  await visitor.sees(/FROM TAPE[^]*0 OK/);
  await visitor.type("20 print 6*7\n");
  await visitor.hasSaved({ typed: expect.stringContaining("6*7") });
}

test("a tab comes back to its own program on its own machine, whatever another has done", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.type("10 print 111\n");
  await visitor.hasKept("111");
  await visitor.write("10 REM TAB A");
  await visitor.hasKept("TAB A");
  const other = await visitor.inNewTab();
  await other.page.goto(other.site);
  await other.type("10 print 222\n");
  await other.write("10 REM TAB B");
  await other.hasKept("222");
  await other.click("Dragon");
  for (const text of ["111", "TAB A", "TAB B"]) await other.hasKept(text);

  await page.reload();
  await visitor.sees(/10.PRINT 111/);
  await expect(visitor.editor).toHaveText("10 REM TAB A");
});

test("a duplicated tab, which remembers the same session, does not take it away", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.type("10 print 111\n");
  await visitor.hasSaved({ typed: "10 PRINT 111\n" });
  const [opened] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void open(location.href))]);
  await opened.getByRole("application").focus();
  await opened.keyboard.type("10 print 222\n");
  await visitor.hasKept("222");
  await visitor.hasSaved({ typed: "10 PRINT 111\n" });
  await page.reload();
  await visitor.sees(/10.PRINT 111/);
});

test("a typed program outlives Play, Stop and a card, and then NEW", async ({ visitor, page }) => {
  await visitor.arrive();
  await typeOverTape(visitor);
  for (const button of ["Rewind the tape", "Play the tape", "Stop the tape", "Library"]) await visitor.click(button);
  await page.locator("[data-program=BASIL]").click();
  await visitor.wasTold("safe among your listings");
  await visitor.click("Switch off and on");
  await visitor.sees("1982 Sinclair");
  await visitor.type("10 print 9*9\n");
  await visitor.hasKept("9*9");
  await visitor.type("new\n");
  await expect.poll(async () => (await visitor.keptTexts()).listings.join()).toMatch(/6\*7[^]*9\*9|9\*9[^]*6\*7/);
});

test("a machine whose tape has been deleted comes back with an empty deck", async ({ visitor, page }) => {
  await visitor.arrive();
  await typeOverTape(visitor);
  await page.goto(`${visitor.site}?machine=dragon`);
  await visitor.click("Delete KEEPER.bin");
  await visitor.click("Spectrum");
  await visitor.sees(/20.PRINT 6\*7/);
  await expect(page.getByText("No tape in the deck")).toBeVisible();
});

test("a backup's machine finds its tape, though that is kept under another id", async ({ visitor, page }) => {
  await visitor.arrive();
  await typeOverTape(visitor);
  await visitor.click("Options");
  const backup = await visitor.download("Download a backup");
  await visitor.loseStorage();

  await visitor.arrive();
  await visitor.open(tapeOf('10 PRINT "FROM TAPE"', "spectrum", "KEEPER"), tapeOf("10 STOP", "spectrum"));
  await page.getByRole("dialog").press("Escape");
  await visitor.open(backup);
  await visitor.wasTold("Restored");
  await page.reload();
  await visitor.sees(/20.PRINT 6\*7/);
  await expect(page.getByRole("heading", { name: "KEEPER.bin" })).toBeVisible();
  await expect(visitor.button("Run KEEPER.bin")).toHaveCount(1);
});

test("a game that a link interrupts is under Kept for you, and cards do not crowd it out", async ({
  visitor,
  page,
}) => {
  await page.goto(`${visitor.site}?program=BOMBER`);
  await visitor.sees("SCORE");
  await visitor.type(" ");
  await visitor.hasSaved({ usage: "used" });
  await page.goto("about:blank");
  await page.goto(`${visitor.site}#${writeFragment({ machine: "spectrum", name: "Link", text: "10 PRINT 1000" })}`);
  await visitor.sees("1000");
  for (let run = 1; run <= 6; run++)
    await visitor.run(`10 PRINT ${1000 + run}`).then(() => visitor.sees(`${1000 + run}`));
  await visitor.click("Snapshots");
  await keptForYou(visitor).filter({ hasText: "Bomber" }).click();
  await visitor.sees("SCORE");
  await expect(page.locator(".caption")).toContainText("Bomber");
});

test("an address's program does not run again over later work", async ({ visitor, page }) => {
  await page.goto(`${visitor.site}?program=BASIL`);
  await visitor.sees(/1681[^]*\d:\d\s*$/);
  await visitor.type("1 print 6*7\n");
  await visitor.hasKept("6*7");
  await page.reload();
  await visitor.sees(/1.PRINT 6\*7/);
  expect(new URL(page.url()).search).toBe("");
  await expect(page.getByRole("article")).toContainText("Basil");
});

test("a reload keeps a tape's listing, a lesson and All five", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.drop(tapeOf("10 PRINT 12\n20 PRINT 34", "spectrum"));
  await visitor.sees("0 OK");
  await visitor.click("Listing");
  await expect(visitor.editor).toContainText("20 PRINT 34");
  await page.reload();
  await expect(visitor.editor).toContainText("20 PRINT 34");

  await visitor.click("Type it in");
  await visitor.hasSaved({ lesson: { lines: ["10 PRINT 12", "20 PRINT 34"] } });
  await visitor.type("10 print 12\n");
  await expect(page.getByText("Line 2 of 2")).toBeVisible();
  await visitor.click("Pause");
  await visitor.hasSaved({ usage: "used" });
  await visitor.click("All five");
  await page.reload();
  await expect(page.getByText("Line 2 of 2")).toBeVisible();
  await expect(visitor.button("All five")).toHaveAttribute("aria-pressed", "true");
});

test("two listings of one name each have their Undo", async ({ visitor }) => {
  await visitor.arrive();
  for (const text of ["10 REM ONE", "10 REM TWO"]) {
    await visitor.write(text);
    await visitor.click("Delete this listing");
  }
  await expect(visitor.button("Undo")).toHaveCount(2);
  for (let undo = 0; undo < 2; undo++) await visitor.button("Undo").first().click();
  await visitor.click("Options");
  const files = unzipSync((await visitor.download("Download a backup")).buffer);
  expect(Object.keys(files).filter((path) => path.endsWith("Untitled.bas"))).toHaveLength(2);
});

for (const isGranted of [true, false]) {
  test(`persistent storage is asked for once there is work, and ${isGranted ? "granted" : "refused"}`, async ({
    visitor,
    page,
  }) => {
    await page.addInitScript((isGranted) => {
      navigator.storage.persist = async () => ((document.title = "asked"), isGranted);
    }, isGranted);
    await visitor.arrive();
    await expect(page).toHaveTitle("Typein");
    await visitor.write("10 REM WORK");
    await expect(page).toHaveTitle("asked");
    if (isGranted) await expect(visitor.messages).toBeEmpty();
    else await visitor.wasTold("seven days");
    await visitor.click("Options");
    await expect(page.getByRole("dialog")).toContainText(isGranted ? "has agreed" : "has not agreed");
  });
}
