import { shared } from "../support/outside.ts";
import { expect, fileAt, needs, test } from "./visitor.ts";

test("a transcription's listings join the library, and are there on the next visit", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.drop(fileAt(`${import.meta.dirname}/../tapes/programs/book/made-up-book.txt`));
  await expect(visitor.messages).toContainText(/Found \d+ programs/);
  await page.reload();
  await page.getByRole("combobox", { name: "Collection" }).selectOption({ label: "made-up-book" });
  await page.locator("[data-program=TOSS]").click();
  await visitor.sees("HEADS OR TAILS");
});

test("the book's programs come with their notes, repairs and variations", async ({ visitor, page }) => {
  const book = shared("book/rainbow-book.txt");
  needs(book);
  await visitor.arrive();
  await visitor.open(fileAt(book));
  await expect(visitor.messages).toContainText("Found 53 programs");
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
