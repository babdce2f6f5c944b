import { BACKUP, DATABASE, LINKS } from "../web/release-1.ts";
import { expect, file, test, type Visitor } from "./visitor.ts";

async function expectAllOfIt(visitor: Visitor) {
  const { page } = visitor;
  await visitor.click("Snapshots");
  await page.getByRole("list", { name: "Kept for you" }).getByRole("button").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await visitor.type("run\n");
  await visitor.sees(/^FROM TAPE\n42/);
  await visitor.click("Snapshots");
  await visitor.click(/^Level 1.5/);
  await visitor.sees("0 OK, 30:1");
  await visitor.click("Tape");
  await expect(page.getByRole("list", { name: "Files on the tape" })).toContainText("KEEPER");
  await visitor.click("Listing");
  await visitor.click(/^Your listings/);
  await visitor.click(/^Toss a Coin/);
  await visitor.click("Run");
  await visitor.sees("HEADS OR TAILS");
  await visitor.click("ROMs");
  await expect(visitor.button("Use first.rom")).toBeVisible();
}

test("the first release's database opens whole", async ({ visitor, page }) => {
  await page.route("**/blank", (route) =>
    route.fulfill({ contentType: "text/html", body: "<link rel=icon href=icon.svg>" }),
  );
  await page.goto(`${visitor.site}blank`);
  await page.evaluate(async (stored) => {
    const opening = indexedDB.open("typein");
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("records");
      for (const [key, value] of Object.entries(stored)) store.put(value, key);
    };
    await new Promise((done) => (opening.onsuccess = done));
  }, DATABASE);
  await page.goto(visitor.site);
  await visitor.sees(/40.PRINT 6\*7/);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expectAllOfIt(visitor);
});

test("the first release's backup and links open whole", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.open(file("backup.zip", BACKUP));
  await visitor.wasTold("Restored 12 things");
  await expectAllOfIt(visitor);

  await page.goto(visitor.site + LINKS.program);
  await visitor.sees("1681");
  await page.goto(visitor.site + LINKS.listings.find(({ machine }) => machine === "spectrum")?.address);
  await visitor.sees("£5 ON THE SPECTRUM");
});
