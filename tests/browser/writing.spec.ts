import { expect, test } from "./visitor.ts";

test("the editor highlights, completes, proofreads, renumbers and runs", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.click("Listing");
  await visitor.editor.click();
  await page.keyboard.type("1 PRI");
  await expect(page.getByRole("option", { name: "PRINT" })).toBeVisible();
  await page.keyboard.press("Tab");
  await page.keyboard.type(' "ONE"\n2 GOTO 1O\n3 PRINT "NEVER"\n10 PRINT “TWO”');
  await expect(visitor.editor.locator(".keyword").first()).toHaveText("PRINT");
  await expect(visitor.editor.locator(".string").first()).toHaveText('"ONE"');

  const doctor = page.getByRole("region", { name: "Program Doctor" });
  await expect(doctor).toContainText(/41,\d\d\d bytes free/);
  await doctor.getByRole("listitem").filter({ hasText: "1O" }).getByRole("button", { name: /^Fix/ }).click();
  await expect(visitor.editor).toContainText("2 GOTO 10");
  await visitor.click("Run");
  await visitor.sees(/ONE\nTWO/);

  await visitor.write('1 GOTO 3\n2 STOP\n3 PRINT "THREE"');
  await visitor.click("Renumber");
  await expect(visitor.editor).toContainText("10 GOTO 30");
  await visitor.editor.press("ControlOrMeta+Enter");
  await visitor.sees(/THREE[^]*OK, 30:1/);
});

test("an error marks its line, a running program is watched, and typing is pulled back", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.run('10 LET total=7\n20 LET n$="ADA"\n30 PAUSE 0\n40 PRINT total/0');
  await visitor.click("Watch");
  await expect(page.getByRole("region", { name: "Variables" })).toContainText(/total\s*7.*n\$\s*"ADA"/i);
  await expect(visitor.editor.locator(".running")).toHaveText("30 PAUSE 0");

  await visitor.type(" ");
  await visitor.sees("Number too big, 40:1");
  await expect(visitor.editor.locator(".failed")).toHaveText("40 PRINT total/0");

  await visitor.type("50 print 5\n");
  await visitor.sees(/50.PRINT 5\n/);
  await visitor.click("Pull from machine");
  await expect(visitor.editor).toContainText("40 PRINT total/050 PRINT 5");
  await visitor.click(/^Your listings/);
  await visitor.click(/^Untitled/);
  await expect(visitor.editor).not.toContainText("50 PRINT 5");
});

test("a listing that cannot be stored is refused by line and column", async ({ visitor }) => {
  await visitor.arrive();
  await visitor.run('10 PRINT "FINE"\n20 PRINT "€"');
  await expect(visitor.messages).toContainText("line 2, column 11");
  await visitor.sees("1982 Sinclair");
});

const PASTED = "A GREETING\n\n1 go to 7\n3 stop\n7 print “hello”: if 1 then\n  go to 9\n8 stop\n9 print 1/0";

test("the Doctor, Renumber, Run and a lesson read a pasted page alike", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.write(PASTED);
  const doctor = page.getByRole("region", { name: "Program Doctor" });
  await doctor.getByText("How the text was read").click();
  await expect(doctor).toContainText("Row 1 comes before the program, and was left out");
  await expect(doctor.locator(".error")).toHaveCount(0);
  await visitor.click("Renumber");
  await expect(visitor.editor).toContainText(/^A GREETING10 go to 30.*“hello”.*go to 5040 stop/);
  await visitor.click("Run");
  await visitor.sees(/hello[^]*Number too big, 50:1/);
  await expect(visitor.editor.locator(".failed")).toHaveText("50 print 1/0");
  await visitor.click("Type it in");
  await expect(page.locator(".lesson-page li")).toHaveCount(5);
});

test("a guessed convention is noted, and another can be chosen and is kept", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.run('10 PRINT "{INK 2}A{(C)}"');
  await visitor.seesRow("A©");
  await page.getByText("How the text was read").click();
  await expect(page.locator(".reading")).toContainText(
    "read with bas2tap's escapes; “Plain text”, under the listing, keeps",
  );
  await page.getByRole("combobox", { name: "Convention" }).selectOption("Plain text");
  await page.reload();
  await visitor.click("Run");
  await visitor.seesRow("{INK 2}A{(C)}");
});

test("an error is marked only on the listing that failed, and only until it is mended", async ({ visitor, page }) => {
  await visitor.arrive();
  const [doctor, mark] = [page.getByRole("region", { name: "Program Doctor" }), visitor.editor.locator(".failed")];
  await visitor.run("10 LET a=0\n20 PRINT 1/a");
  await expect(mark).toHaveText("20 PRINT 1/a");
  await expect(doctor).not.toContainText("All is well");
  await visitor.type("10 let a=2\nrun\n");
  await visitor.sees("0.5");
  await expect(mark).toHaveCount(0);

  await visitor.type("20 print 1/0\nrun\n");
  await visitor.sees("Number too big, 20:1");
  await expect(doctor).toContainText("All is well");
  await expect(mark).toHaveCount(0);
});

test("a listing stays its own machine's when it is edited with another in front", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.click("BBC");
  await visitor.write("10 MODE 7");
  await visitor.click("Spectrum");
  await visitor.write("10 MODE 6");
  await visitor.hasKept("MODE 6");
  await page.reload();
  await expect(page.getByText("This listing is for the BBC Micro")).toBeVisible();
  await visitor.click(/^Your listings/);
  await expect(visitor.button(/^Untitled/)).toContainText("BBC");
});

test("Watch shows whole numbers and arrays in full", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.run("10 LET n=2147483647: LET t=.1: DIM a(300): LET a(300)=77");
  await visitor.click("Watch");
  const variables = page.getByRole("region", { name: "Variables" });
  await expect(variables).toContainText(/n\s*2147483647\s*t\s*0\.1\s*a\(300\)\s*(0, ){299}77$/i);
});
