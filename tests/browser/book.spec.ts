import { shared } from "../support/outside.ts";
import { expect, file, fileAt, needs, test } from "./visitor.ts";

const MADE_UP = fileAt(`${import.meta.dirname}/../tapes/programs/book/made-up-book.txt`);

test("a transcription's listings join the library, and are there on the next visit", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.drop(MADE_UP);
  await visitor.wasTold(/Found \d+ programs/);
  await page.reload();
  await page.getByRole("combobox", { name: "Collection" }).selectOption({ label: "Rainy Day Programs" });
  await page.locator("[data-program=TOSS]").click();
  await visitor.sees("HEADS OR TAILS");
});

test("the book's programs come with their notes, repairs and variations", async ({ visitor, page }) => {
  const book = shared("book/rainbow-book.txt");
  needs(book);
  await visitor.arrive();
  await visitor.open(fileAt(book));
  await visitor.wasTold("Found 53 programs");
  const notes = page.getByRole("article");
  const play = async (id: string) => {
    await page.getByRole("searchbox").fill(id);
    await page.locator(`[data-program=${id}]`).click();
  };

  await play("CANUTE");
  await visitor.sees("SECRET WORD");
  await expect(notes).toContainText(/page \d+/);
  await expect(notes.getByRole("heading", { name: "Introduction" })).toBeVisible();
  const asItStands = await notes.locator(".printed").textContent();
  await notes.getByRole("radio").nth(1).check();
  await expect(notes.locator(".printed")).not.toHaveText(asItStands ?? "");

  await visitor.click("All programs");
  await play("SQUASH");
  await expect(notes.getByRole("listitem").first()).toContainText("Rebuilt");
  await visitor.click("Edit");
  await expect(visitor.editor.locator(".repaired").first()).toHaveAttribute("title", /Rebuilt/);
});

test("a book is one collection under any name, hides behind no search, and takes its pages when it goes", async ({
  visitor,
  page,
}) => {
  const text = MADE_UP.buffer.toString().replace("REM TOSS", "REM BOMBER");
  await page.goto(visitor.site);
  await page.getByRole("searchbox").fill("solvers");
  await expect(page.locator("[data-program=BASIL]")).toBeVisible();
  await expect(page.locator("[data-program=BOMBER]")).toHaveCount(0);
  await visitor.open(file("book.txt", text));
  await expect(visitor.button(/^Toss a Coin/)).toBeVisible();
  await page.getByRole("searchbox").fill("snail");
  await visitor.open(file("book (1).txt", text));
  await visitor.click(/^Toss a Coin/);
  await visitor.sees("HEADS OR TAILS");

  const other = await visitor.inNewTab();
  await other.page.goto(other.site);
  const collections = other.page.getByRole("combobox", { name: "Collection" });
  await expect(collections.getByRole("option")).toHaveText(["Our library", "Rainy Day Programs"]);
  await collections.selectOption({ index: 1 });
  await other.click("Remove this book");
  await expect(page.getByRole("article")).toHaveCount(0);
  await expect(page.locator(".caption")).toBeEmpty();
});

test("the book's programs are played on the Spectrum with unshifted keys", async ({ visitor, page }) => {
  const book = shared("book/rainbow-book.txt");
  needs(book);
  await visitor.arrive();
  await visitor.open(fileAt(book));
  await visitor.wasTold("in The Rainbow Book of BASIC Programs");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("2");
  const play = async (id: string, steps: readonly (readonly [sign: string | RegExp, keys: string])[]) => {
    await page.getByRole("searchbox").fill(id);
    await page.locator(`[data-program=${id}]`).click();
    await expect(page.getByRole("article").getByRole("heading", { name: "Keys" })).toBeVisible();
    for (const [sign, keys] of steps) await visitor.sees(sign).then(() => visitor.type(keys));
    await visitor.click("All programs");
  };
  await play("TEMPS", [
    ["PRESS A OR B", "a"],
    [/CENTIGRADE :/, "100\n"],
    ["212", ""],
  ]);
  await play("CONVERT", [
    ["TYPE A OR B", "b"],
    [/METRES :/, ""],
  ]);
  await play("CODES", [
    ["PRESS C OR D", "c"],
    ["TYPE IN YOUR MESSAGE", "hi"],
    [/^HI/m, ""],
  ]);
  await play("STEPS", [
    ["PRESS KEYS 1 TO 6", "s"],
    ["I ONLY TOOK", ""],
  ]);
  await play("NAVY", [
    ["ROW", "1"],
    ["COL", "a"],
    [/MISS|HIT/, ""],
  ]);

  // Holding a key runs the car off that side of the road, and the program leaves its column in B.
  for (const [key, isOnThatSide] of [
    ["z", (column) => column < 9],
    ["x", (column) => column > 11],
  ]) {
    await play("ROADRACE", [[/ROADRACE/, ""]]);
    await page.getByRole("application").focus();
    await page.keyboard.down(key);
    await visitor.sees("THE RACE IS OVER");
    await page.keyboard.up(key);
    await visitor.click("Listing");
    const variables = page.getByRole("region", { name: "Variables" });
    if (key === "z") await visitor.click("Watch");
    const column = variables.getByRole("term").filter({ hasText: /^b$/i }).locator("+ dd");
    await expect.poll(async () => isOnThatSide(Number(await column.textContent()))).toBe(true);
    await visitor.click("Library");
  }
});
