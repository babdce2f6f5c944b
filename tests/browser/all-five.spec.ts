import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { allRoms, expect, test } from "./visitor.ts";

test("one listing runs on all five side by side, and one keyboard drives them", async ({ visitor, page }) => {
  const roms = allRoms();
  await visitor.arrive();
  await visitor.click("All five");
  await expect(visitor.button(/^Add the .* ROMs/)).toHaveCount(4);
  await visitor.open(...roms);
  await expect(page.locator("canvas")).toHaveCount(5);

  await visitor.run('10 PRINT "SIDE"\n20 INPUT A\n30 PRINT "AREA";A*A');
  const screens = MACHINE_IDS.map((id) => page.locator(`pre[data-machine=${id}]`));
  for (const screen of screens) await expect(screen).toContainText("SIDE");
  await visitor.type("1");
  for (const key of ["2", "ENTER"]) await visitor.key(key).click();
  for (const screen of screens) await expect(screen).toContainText(/AREA *144/);
});
