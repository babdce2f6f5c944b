import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { allRoms, expect, test } from "./visitor.ts";

const ECHO = '10 PRINT "ECHO"\n20 PAUSE 0: PRINT "[";INKEY$;"]";: GO TO 20';

test("after a pointer has used a control the keys are the machine's, and after Tab the control's", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.run(ECHO);
  await visitor.sees("ECHO");
  const speed = page.getByRole("combobox", { name: "Speed" });
  await speed.click();
  await speed.selectOption("2");
  await page.keyboard.press("Escape");
  await page.keyboard.press("4");
  await visitor.sees("[4]");
  await expect(speed).toHaveValue("2");

  await page.locator(".convention").click({ position: { x: 4, y: 4 } });
  await expect(page.getByRole("combobox", { name: "Convention" })).toBeFocused();
  await page.keyboard.press("z");
  await visitor.sees("[z]");

  let echoed = "[z]";
  for (const controls of [["Watch"], ["Tape"], ["Options", "Close"]]) {
    for (const control of controls) await visitor.click(control);
    await page.keyboard.press("Space");
    await visitor.sees((echoed += "[ ]"));
  }

  await page.keyboard.press("Tab");
  await expect(visitor.button("Pause")).toBeFocused();
  await page.keyboard.press("Space");
  await expect(page.locator(".badge")).toHaveText("Paused");
});

test("Esc closes the rewind bar, and returns to the present", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.run(ECHO);
  await visitor.sees("ECHO");
  await visitor.click(/^Rewind$|^Go back/);
  const slider = page.getByRole("slider", { name: "Time" });
  await expect(slider).not.toHaveAttribute("min", "0");
  await slider.press("Home");
  await expect(visitor.screen).not.toContainText("ECHO");
  await page.keyboard.press("Escape");
  await expect(slider).toBeHidden();
  await visitor.sees("ECHO");
  await page.keyboard.press("x");
  await visitor.sees("[x]");
});

test("in Games mode all five read 7.5 alike", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.open(...allRoms());
  await visitor.click("All five");
  await expect(page.locator("canvas")).toHaveCount(5);
  await visitor.click("Games");
  await visitor.run('10 PRINT "HALF"\n20 INPUT A\n30 PRINT "WHOLE";A*2');
  const screens = MACHINE_IDS.map((id) => page.locator(`pre[data-machine=${id}]`));
  for (const screen of screens) await expect(screen).toContainText("HALF");
  await visitor.type("7.5\n");
  for (const screen of screens) await expect(screen).toContainText(/WHOLE *15\b/);
});
