import { unzipSync } from "fflate";
import { workerNamed } from "../../scripts/bench/page-probes.ts";
import { tapeOf } from "./tapes-of.ts";
import { expect, test } from "./visitor.ts";

test("when a worker dies the page says so, keeps the listing, and can start again", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.run('10 PRINT "ALIVE"');
  await visitor.sees("ALIVE");
  for (const name of ["workshop", "spectrum"]) {
    await (await workerNamed(page, name)).evaluate(() => void setTimeout(() => reportError(new Error("on purpose"))));
  }
  // A job that was under way in the other worker has an alert of its own.
  await expect(page.getByRole("alert").filter({ hasText: "The ZX Spectrum has stopped" })).toBeVisible();
  await expect(visitor.editor).toHaveText('10 PRINT "ALIVE"');
  await visitor.click("Switch it on again");
  await visitor.run('10 PRINT "ALIVE AGAIN"');
  await visitor.sees("ALIVE AGAIN");
});

const BROKEN_STORAGE = {
  unavailable: () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("forbidden", "SecurityError");
    };
  },
  full: () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (key === "version") return put.call(this, value, key);
      throw new DOMException("no room", "QuotaExceededError");
    };
  },
};

for (const [state, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`when storage is ${state} the page says so, works, and offers a backup`, async ({ visitor, page }) => {
    await page.addInitScript(breakStorage);
    await visitor.arrive();
    await visitor.run('10 PRINT "NOT LOST"');
    await visitor.sees("NOT LOST");
    await expect(page.getByRole("alert")).toContainText(`storage is ${state}`);
    const files = unzipSync((await visitor.download("Download a backup")).buffer);
    expect(Buffer.from(files["listings/1 Untitled.bas"]).toString()).toBe('10 PRINT "NOT LOST"');
  });
}

test("long work shows that it is going on, and can be cancelled", async ({ visitor, page }) => {
  await visitor.arrive();
  // The work cannot finish while the script for it is held up.
  await page.route(/\/open-(?!now)[^/]*\.js$/, () => {});
  await visitor.open(tapeOf('10 PRINT "CANCELLED"', "spectrum", "SLOW"));
  await expect(page.getByRole("progressbar", { name: /Opening SLOW/ })).toBeVisible();
  await visitor.click("Cancel");
  await expect(visitor.messages).toBeEmpty();

  await page.unrouteAll({ behavior: "ignoreErrors" });
  await visitor.open(tapeOf('10 PRINT "THE NEXT"', "spectrum"));
  await visitor.sees("THE NEXT");
  await expect(page.getByRole("list", { name: "Your tapes" })).not.toContainText("SLOW");
});
