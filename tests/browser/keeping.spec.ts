import { decode } from "fast-png";
import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { listingsOn, tapeOf } from "./tapes-of.ts";
import { expect, MACHINES, test } from "./visitor.ts";

const TAPE_COMMANDS = {
  spectrum: {
    save: 'save "x"\n',
    prompt: "then press any key",
    verify: 'verify ""\n',
    verified: /Program: x[^]*0 OK/,
    load: 'load ""\n',
  },
  bbc: {
    save: 'save "x"\n',
    prompt: "then RETURN",
    verify: '*load "" 8000\n',
    verified: /Loading\s+X[^]*>/,
    load: 'load ""\n',
  },
  electron: {
    save: 'save "x"\n',
    prompt: "then RETURN",
    verify: '*load "" 8000\n',
    verified: /Loading\s+X[^]*>/,
    load: 'load ""\n',
  },
  vic20: { save: 'save "x"\n', prompt: undefined, verify: "verify\n", verified: /VERIFYING\s+OK/, load: "load\n" },
  dragon: { save: 'csave "x"\n', prompt: undefined, verify: "skipf\n", verified: /^F X\s+OK/, load: "cload\n" },
};

for (const id of MACHINE_IDS) {
  test(`SAVE on the ${id} offers a tape, which verifies, and loads after a reset`, async ({ visitor, page }) => {
    const { save, prompt, verify, verified, load } = TAPE_COMMANDS[id];
    await visitor.arrive(id);
    await visitor.type(`10 print 11*11\n${save}`);
    if (prompt !== undefined) await visitor.sees(prompt).then(() => visitor.type("\n"));
    expect(listingsOn(await visitor.download("Download"), id)).toEqual(["10 PRINT 11*11\n"]);
    await visitor.type(verify);
    await visitor.sees(verified);

    await visitor.click("Switch off and on");
    await visitor.sees(MACHINES[id].greeting);
    await visitor.type(load);
    await expect(page.getByRole("group", { name: "Cassette deck" })).not.toContainText("0:00 /");
    // A VIC-20 also stops its motor after the header, and hears no keys until the program is in.
    if (id === "vic20") await visitor.sees(/LOADING\s+READY/);
    await expect(page.locator(".cassette.moving")).toHaveCount(0);
    await visitor.type("run\n");
    await visitor.seesRow("121");
  });
}

test("a snapshot taken in mid-load is restored after a reload, and the load finishes", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.click("In real time");
  await visitor.drop(tapeOf(`10 PRINT "ALL IN"\n20 REM ${"padding ".repeat(2000)}`, "spectrum", "LONG"));
  await visitor.sees("Program: LONG");
  await visitor.click("Pause");
  await visitor.click("Snapshots");
  await page.getByRole("textbox", { name: "Name of the snapshot" }).fill("Level 1.5");
  await visitor.click("Take snapshot");
  await expect(visitor.button(/^Level 1\.5/).locator("img")).toHaveJSProperty("naturalWidth", 400);
  await visitor.click("Export Level 1.5");
  const exported = await visitor.download(/^\.typein/);
  expect(exported.name).toBe("Level 1.5.typein");
  await page.keyboard.press("Escape");
  await visitor.click("At once");

  await page.reload();
  await visitor.leaveLibrary();
  const restores = [
    () => visitor.click("Snapshots").then(() => visitor.click(/^Level 1\.5/)),
    () => visitor.open(exported),
  ];
  for (const restore of restores) {
    await visitor.click("Switch off and on");
    await visitor.sees("1982 Sinclair");
    await restore();
    await visitor.sees("ALL IN");
  }
});

test("rewind scrubs back, and the machine carries on from there", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.run('10 FOR i=1 TO 9999: PRINT AT 0,0;"COUNT ";i: PAUSE 25: NEXT i');
  const count = async () => Number(/COUNT (\d+)/.exec((await visitor.screen.textContent()) ?? "")?.[1] ?? 0);
  await page.getByRole("combobox", { name: "Speed" }).selectOption("4");
  await expect.poll(count).toBeGreaterThan(12);
  await page.getByRole("combobox", { name: "Speed" }).selectOption("0.25");
  await visitor.click("Go back in time");
  const slider = page.getByRole("slider", { name: "Time" });
  await expect(slider).not.toHaveAttribute("min", "0");
  const [then, picture] = [await count(), decode(await page.locator("canvas").screenshot()).data];

  for (let step = 0; step < 8; step++) await slider.press("ArrowLeft");
  await expect.poll(count).toBeLessThan(then - 4);
  await expect
    .poll(async () => Buffer.from(picture).equals(Buffer.from(decode(await page.locator("canvas").screenshot()).data)))
    .toBe(false);
  const earlier = await count();
  await visitor.click("Carry on from here");
  await expect.poll(count, { intervals: [100] }).toBeGreaterThan(earlier);
});

test("closing the tab loses nothing, and nor does running something else", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.write("10 REM IN THE EDITOR");
  await visitor.type("10 print 1\n20 print 2\n30 print 3\n");
  await visitor.hasKept("30 PRINT 3");
  const later = await visitor.inNewTab();
  await page.close();

  await later.page.goto(later.site);
  await later.click("Listing");
  await expect(later.editor).toHaveText("10 REM IN THE EDITOR");
  await later.type("run\n");
  await later.sees(/^1\n2\n3\n/);

  await later.click("Run");
  await later.click(/^Your listings \(2/);
  await later.click(/^Typed on the ZX Spectrum/);
  await expect(later.editor).toHaveText("10 PRINT 120 PRINT 230 PRINT 3");
});

test("two tabs do not overwrite each other's work", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.write("10 REM BEGUN");
  await visitor.hasKept("BEGUN");
  const other = await visitor.inNewTab();
  await other.arrive();
  await other.write("10 REM SECOND TAB");
  await other.type("2 print 2\n");
  await other.hasKept("2 PRINT 2");
  await visitor.write("10 REM FIRST TAB");
  await visitor.wasTold("Another tab has changed");
  await visitor.type("1 print 1\n");
  await visitor.hasKept("1 PRINT 1");

  await Promise.all([page.reload(), other.page.reload()]);
  for (const [tab, text, line] of [
    [visitor, "10 REM FIRST TAB", /1.PRINT 1/],
    [other, "10 REM SECOND TAB", /2.PRINT 2/],
  ] as const) {
    await tab.click("Listing");
    await expect(tab.editor).toHaveText(text);
    await tab.sees(line);
  }
});

test("one backup file brings ROMs, listings, tapes and snapshots to an empty browser", async ({ visitor, page }) => {
  await visitor.arrive("dragon");
  await visitor.write("10 REM MY WORK");
  await visitor.drop(tapeOf('10 PRINT "FROM TAPE"', "dragon", "KEEPER"));
  await visitor.sees("FROM TAPE");
  await visitor.click("Snapshots");
  await visitor.click("Take snapshot");
  await visitor.button("Export Dragon 32").waitFor();
  await visitor.click("Close");
  await visitor.click("Options");
  const backup = await visitor.download("Download a backup");

  await visitor.loseStorage();
  await page.goto(`${visitor.site}?machine=dragon`);
  await visitor.leaveLibrary();
  await expect(page.getByText("The Dragon 32 needs its ROMs")).toBeVisible();
  await visitor.open(backup);
  await expect(visitor.button("Run KEEPER.bin")).toBeVisible();
  await visitor.click("Switch off and on");
  await visitor.sees(MACHINES.dragon.greeting);
  await visitor.click("Snapshots");
  await page
    .getByRole("list", { name: "Your snapshots" })
    .getByRole("button", { name: /^Dragon 32/ })
    .click();
  await visitor.sees("FROM TAPE");
  await visitor.click("Listing");
  await visitor.click(/^Your listings/);
  await visitor.click(/^Untitled/);
  await expect(visitor.editor).toHaveText("10 REM MY WORK");
});
