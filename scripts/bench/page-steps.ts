// What the page's measurements share.
import type { Browser, Page } from "@playwright/test";

const PATIENCE_MILLISECONDS = 1_200_000;

export function report(what: string, figure: string, budget: string): void {
  console.log(what.padEnd(58) + figure.padStart(24) + `   budget ${budget}`);
}

export async function write(page: Page, listing: string): Promise<void> {
  await page.getByRole("button", { name: "Listing", exact: true }).click();
  await page.getByRole("textbox", { name: "Listing", exact: true }).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(listing);
  await page.getByText(/bytes free/).waitFor();
}

export const run = (page: Page): Promise<void> => page.getByRole("button", { name: "Run", exact: true }).click();

export async function newVisitor(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  return page;
}
