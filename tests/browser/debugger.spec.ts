import AxeBuilder from "@axe-core/playwright";
import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { expect, test, type Visitor } from "./visitor.ts";

const SLIP = `10 DIM H(3)
20 FOR I=1 TO 3:READ H(I):NEXT I
30 FOR I=1 TO 3:GOSUB 100:NEXT I
40 STOP
100 PRINT "SHARE";60/H(I)
110 RETURN
200 DATA 4,0,6`;
const LOADER = `10 FOR A=32768 TO 32773:READ B:POKE A,B:NEXT A
20 RANDOMIZE USR 32768:PRINT "GOT ";PEEK 40000
30 DATA 62,65,50,64,156,201`;

function partsOf({ page }: Visitor) {
  const panel = page.getByRole("region", { name: "Debugger" });
  return {
    panel,
    status: panel.getByRole("status"),
    statement: page.locator(".cm-content .statement"),
    field: (name: string) => panel.getByRole("textbox", { name, exact: true }),
    press: (name: string) => panel.getByRole("button", { name, exact: true }).click(),
    async enter(name: string, text: string) {
      await this.field(name).fill(text);
      await this.field(name).press("Enter");
    },
  };
}

async function debug(visitor: Visitor, listing: string) {
  await visitor.write(listing);
  await visitor.click("Debug");
  const parts = partsOf(visitor);
  await expect(parts.status).toContainText("No program is running");
  return parts;
}

for (const id of MACHINE_IDS) {
  test(`${id}: after an error, a variable leads to its DATA item, and a new value mends the run`, async ({
    visitor,
  }) => {
    await visitor.arrive(id);
    await visitor.run(SLIP);
    await expect(visitor.page.getByRole("region", { name: "Program Doctor" })).toContainText("stopped here");
    await visitor.click("Debug");
    const parts = partsOf(visitor);
    const { panel, status, statement, field, press } = parts;
    await expect(status).toContainText("in line 100");
    await panel.getByRole("button", { name: /^H\(\)/ }).click();
    await press("Where was H(2) last set?");
    await expect(statement).toHaveText("READ H(I)");
    await expect(visitor.page.locator(".cm-content .readData")).toHaveText("0");
    await expect(visitor.screen).not.toContainText("SHARE");
    await press("Step");
    await expect(statement).toHaveText("NEXT I");
    await parts.enter("H(2)", "5");
    await expect(field("H(2)")).toHaveValue("5");
    await press("Continue");
    await visitor.sees(/SHARE *12\s+SHARE *10/);
  });
}

test("it loads only when it is opened, and is worked from the keyboard alone", async ({ visitor, page }) => {
  const fetched: string[] = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await visitor.arrive();
  await visitor.write(SLIP.toLowerCase());
  expect(fetched.filter((url) => /DebuggerPanel|debug-worker/.test(url))).toEqual([]);
  await visitor.button("Debug").press("Enter");
  const { panel, status, statement, field } = partsOf(visitor);
  await expect(status).toBeVisible();
  expect(fetched.filter((url) => /DebuggerPanel|debug-worker/.test(url)).length).toBeGreaterThan(1);
  await visitor.editor.focus();
  for (const key of ["ArrowUp", "ArrowUp", "F9", "ControlOrMeta+Enter"]) await page.keyboard.press(key);
  await expect(panel).toBeFocused();
  await expect(panel.getByRole("region", { name: "Calls and loops" })).toContainText("GOSUB in line 30");
  for (const [key, text] of [
    ["F11", "return"],
    ["F7", 'print "share";60/h(i)'],
    ["Shift+F11", "next i"],
    ["F10", "gosub 100"],
    ["F8", 'print "share";60/h(i)'],
  ]) {
    await page.keyboard.press(key);
    await expect(statement).toHaveText(text);
  }
  await expect(field("i")).toHaveValue("2");
  await page.keyboard.press("Shift+F7");
  await expect(field("i")).toHaveValue("1");
  await expect(field("i")).toHaveClass(/changed/);
  expect((await new AxeBuilder({ page }).include(".debugger").analyze()).violations).toEqual([]);
});

test("the margin sets a breakpoint and shows timings, and bad conditions and names are explained", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  const parts = await debug(visitor, SLIP.replace("4,0", "4,5"));
  const { panel, status, field, press } = parts;
  await page.getByTitle("Stop at line 110").click();
  await parts.enter("Condition for line 110", "I>");
  await expect(status).toContainText("in the condition I>: it ends too soon");
  await parts.enter("Condition for line 110", "I=3");
  await parts.enter("Line or variable to stop at", "Z");
  await visitor.click("Run");
  await expect(status).toContainText("line 110 if I=3");
  await expect(field("I")).toHaveValue("3");
  await expect(panel).toContainText("the program has no variable Z");
  await press("Timings");
  await expect(page.getByTitle(/^Line 100 ran 3 times/)).toBeVisible();
  await expect(page.getByTitle(/^Line 40 ran/)).toHaveCount(0);
  // Run starts afresh from a stop, and closing the debugger lets the machine go.
  await visitor.click("Run");
  await expect(status).toContainText("line 110 if I=3");
  await visitor.click("Debug");
  await visitor.sees("STOP statement");
});

test("the keys that were given are given again after going back, until another is pressed", async ({ visitor }) => {
  await visitor.arrive();
  const { panel, status, statement, press } = await debug(visitor, '10 INPUT N\n20 PRINT "IS ";N*2');
  await press("Start");
  await expect(statement).toHaveText("INPUT N");
  await press("Continue");
  await visitor.type("21\n");
  await visitor.sees("IS 42");
  await press("Where was N last set?");
  await expect(visitor.screen).not.toContainText("IS 42");
  await expect(panel).toContainText(/History goes back .* from here. The present is/);
  await visitor.click("Carry on");
  await visitor.sees("IS 42");
  await press("Where was N last set?");
  await expect(status).toContainText("N was last set");
  await visitor.type("4\n");
  await press("Continue");
  await visitor.sees("IS 8");
});

test("machine code can be stopped, stepped, changed and traced back", async ({ visitor, page }) => {
  await visitor.arrive();
  const parts = await debug(visitor, LOADER);
  const { panel, status, statement, field, press } = parts;
  const next = panel.locator("[aria-current=step]");
  await press("Machine code");
  await parts.enter("Address to stop at", "C000");
  await expect(status).toContainText('"C000" is not an address');
  await parts.enter("Address to stop at", "$8000");
  await visitor.click("Run");
  await expect(next).toContainText("LD A,$41");
  await press("Step");
  await expect(field("AF")).toHaveValue(/^41/);
  await press("Back");
  await expect(next).toContainText("LD A,$41");
  await parts.enter("Memory from", "$8000");
  await parts.enter("Bytes at $8000", "3E 07");
  await expect(next).toContainText("LD A,$07");
  expect((await new AxeBuilder({ page }).include(".debugger").analyze()).violations).toEqual([]);
  await press("Continue");
  await visitor.sees("GOT 7");
  await press("Go back to the last write there");
  await expect(statement).toHaveText("POKE A,B");
});
