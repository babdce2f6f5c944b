import { execFileSync } from "node:child_process";
import { pdf, png, wrapped } from "../support/printed-pages.ts";
import { expect, file, test, type Visitor } from "./visitor.ts";

const SUM = ["10 LET S=0", "20 FOR K=1 TO 9", "30 LET S=S+K", "40 NEXT K", '50 PRINT "SUM ";S'];
const OTHER = ['10 PRINT "ONE"', '20 PRINT "TWO"', '30 PRINT "THREE"'];
const PROSE = ["This program prints a table.", "Type it in with care, and then", "run it as often as you please."];

// Reading is slow on a very busy machine.
test.slow();

const proofOf = ({ page }: Visitor) => page.getByRole("region", { name: "Proofreading" });
const stripOf = ({ page }: Visitor, line: number) => page.getByRole("img", { name: `Line ${line} as printed` });
const holds = ({ editor }: Visitor, lines: string[]) => expect(editor).toHaveText(lines.join(""));

async function read(visitor: Visitor) {
  await visitor.click("Read");
  await expect(visitor.button("Cancel")).toBeVisible();
  await expect(visitor.page.getByRole("progressbar")).toBeHidden({ timeout: 240_000 });
}

/** The strip has the page's picture in it, not only a frame. */
async function showsPrint(visitor: Visitor, line: number) {
  const width = await stripOf(visitor, line)
    .locator("image")
    .evaluate(async (image) => {
      const picture = Object.assign(new Image(), { src: image.getAttribute("href") });
      await picture.decode();
      return picture.naturalWidth;
    });
  expect(width).toBeGreaterThan(300);
}

test("two printed pages of one of our programs go from the drop to its answer", async ({ visitor }) => {
  const listing = execFileSync(process.execPath, ["dist/typein.js", "list", "BASIL", "--machine", "spectrum"], {
    stdio: "pipe",
  });
  const lines = listing.toString().trimEnd().split("\n");
  const pages = [lines.slice(0, lines.length / 2), lines.slice(lines.length / 2)].map((half, at) =>
    file(`page ${at + 1}.png`, png([...PROSE, "", ...wrapped(half, 60)], { degrees: 1 })),
  );
  await visitor.arrive();
  await visitor.drop(pages[1], pages[0]);
  await read(visitor);
  await visitor.click("Run");
  await visitor.sees("1681");
});

test("proofreading leads from each doubt, note and error to the print, which is kept", async ({ visitor, page }) => {
  const lines = [
    "10 LET A=5",
    "20 PRINT 1▒5",
    '30 PRINT "█"',
    "40 PRINT A",
    "50 PRINT 1/(A-5)",
    "60 PRNIT A",
    "70 STOP",
  ];
  await visitor.arrive();
  await visitor.drop(file("faults.png", png(lines)));
  await read(visitor);
  await showsPrint(visitor, 20);
  await proofOf(visitor)
    .getByRole("button", { name: /^Change to [38]/ })
    .click();
  await expect(visitor.editor).toContainText(/20 PRINT 1[38]5/);

  await page.keyboard.press("F8");
  await expect(stripOf(visitor, 30)).toBeVisible();
  await expect(proofOf(visitor)).toContainText("is a symbol for you to type");
  await page.keyboard.type("*");
  await expect(visitor.editor).toContainText('30 PRINT "*"');

  await visitor.button("Go to line 60").first().click();
  await expect(stripOf(visitor, 60)).toBeVisible();
  await visitor.button(/^Fix: .*PRINT/).click();
  await expect(proofOf(visitor)).toContainText("No doubts left");
  await visitor.click("Run");
  await visitor.sees("Number too big");
  await expect(stripOf(visitor, 50)).toBeVisible();

  await visitor.editor.locator(".cm-line").nth(3).click();
  await expect(stripOf(visitor, 40)).toBeVisible();
  await visitor.hasKept("60 PRINT A");
  await expect.poll(() => placesKept(visitor)).toContain('"place":3');
  await page.reload();
  await visitor.click("Listing");
  await showsPrint(visitor, 40);

  await visitor.click("Options");
  const backup = await visitor.download("Download a backup");
  await visitor.loseStorage();
  await visitor.arrive();
  await visitor.open(backup);
  await expect(visitor.messages).toContainText("Restored");
  await visitor.click("Listing");
  await visitor.click(/^Your listings/);
  await visitor.click(/^faults/);
  await showsPrint(visitor, 40);
});

function placesKept({ page }: Visitor) {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open("typein"));
    const records = await result(database.transaction("records").objectStore("records").getAll());
    database.close();
    return records.map(({ proofread }) => proofread).join();
  });
}

test("a PDF's page is chosen, a reading can be cancelled, and two listings are both offered", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.open(file("cut.pdf", pdf({ text: SUM }).subarray(0, 300)));
  await expect(page.getByRole("dialog")).toContainText("this PDF is damaged");
  await visitor.open(file("magazine.pdf", pdf({ scanned: PROSE }, { scanned: [...OTHER, "", "", ...SUM] })));
  await page.getByRole("textbox", { name: "Pages to read" }).fill("1");
  await visitor.click("Read");
  await visitor.click("Cancel");
  await visitor.click("Back to the pages");
  await read(visitor);
  await expect(visitor.messages).toContainText("no listing was found");
  await visitor.click("Back to the pages");
  await page.getByRole("textbox", { name: "Pages to read" }).fill("2");
  await read(visitor);
  await expect(visitor.button(/^10 PRINT "ONE"/)).toBeVisible();
  await visitor.click(/^10 LET S=0/);
  await holds(visitor, SUM);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("the reader comes on first use, and then works offline", async ({ visitor, page }) => {
    const asked: string[] = [];
    page.context().on("request", (request) => asked.push(request.url()));
    await visitor.arrive();
    await expect
      .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state), { timeout: 240_000 })
      .toBe("activated");
    expect(asked.filter((url) => /[/](scan-reader|pdf-document|ort[-.]|recogniser)[^/]*$/.test(url))).toEqual([]);

    await page.evaluate(
      (bytes) => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      },
      [...png([...OTHER, "", "", "", "", ...SUM], { degrees: 270 })],
    );
    await visitor.click("Rotate");
    const { x, y, width, height } = await page.getByRole("img", { name: "The page" }).boundingBox();
    await page.mouse.move(x + 2, y + 2);
    await page.mouse.down();
    await page.mouse.move(x + width - 2, y + height * 0.42);
    await page.mouse.up();
    await read(visitor);
    await holds(visitor, OTHER);

    await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
    await page.context().setOffline(true);
    await page.reload();
    await visitor.leaveLibrary();
    await visitor.open(file("sum.pdf", pdf({ scanned: SUM })));
    await read(visitor);
    await holds(visitor, SUM);
  });
});
