import { zipSync } from "fflate";
import { readSpectrumRom } from "../../scripts/build/spectrum-rom.ts";
import { writeTape } from "../../tapes/cassette/write-tape.ts";
import { switchOn } from "../support/operator.ts";
import { outside } from "../support/outside.ts";
import { listingsOn } from "./tapes-of.ts";
import { expect, file, fileAt, MACHINES, needs, romsFor, test } from "./visitor.ts";

test("a machine without ROMs says what it needs, and tapes can still be made for it", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.click("VIC-20");
  const stage = page.getByRole("region", { name: "Machine" });
  for (const words of ["KERNAL", "Commodore BASIC", "Character set", "4K", "copyright"]) {
    await expect(stage).toContainText(words);
  }
  await expect(visitor.screen).not.toHaveAttribute("data-machine");

  await visitor.write('10 REM HELLO\n20 PRINT "HI"');
  const tape = await visitor.download("Get tape");
  expect(tape.name).toBe("HELLO.tap");
  expect(listingsOn(tape, "vic20")).toEqual(['10 REM HELLO\n20 PRINT "HI"\n']);
  await visitor.click("Other tape formats");
  expect(listingsOn(await visitor.download(/^\.wav/), "vic20")).toEqual(listingsOn(tape, "vic20"));
});

test("a zip of ROMs under any names boots the machine, and they are remembered", async ({ visitor, page }) => {
  const [os, basic] = romsFor("bbc");
  await page.goto(`${visitor.site}?machine=bbc&program=BASIL`);
  await expect(page.getByText("The BBC Micro needs its ROMs")).toBeVisible();
  await visitor.drop(file("stuff.zip", zipSync({ "a/one": os.buffer, "two.txt": basic.buffer })));
  await visitor.sees("1681");
  await expect(visitor.screen).toHaveAttribute("data-machine", "bbc");

  const later = await visitor.inNewTab();
  await page.close();
  await later.page.goto(later.site);
  await later.leaveLibrary();
  await expect(later.screen).toHaveAttribute("data-machine", "bbc");
  await later.click("Switch off and on");
  await later.sees(MACHINES.bbc.greeting);
});

test("an unknown image is put in by hand, boots with a warning, and can be taken out", async ({ visitor }) => {
  const rom = Buffer.from(readSpectrumRom());
  rom.write("Homemade", rom.indexOf("Sinclair"));
  await visitor.arrive();
  await visitor.open(file("mine.rom", rom));
  await visitor.click(/^ZX Spectrum/);
  await visitor.sees("1982 Homemade");
  await visitor.wasTold("not a ROM that we know");

  await visitor.click("ROMs");
  await visitor.click("Remove mine.rom");
  await visitor.sees("1982 Sinclair");
});

test("the supplied ROM can be used again once another has been put in", async ({ visitor, page }) => {
  const rom = Buffer.from(readSpectrumRom());
  rom.write("Homemade", rom.indexOf("Sinclair"));
  await visitor.arrive();
  await visitor.open(file("mine.rom", rom));
  await visitor.click(/^ZX Spectrum/);
  await visitor.sees("1982 Homemade");
  await visitor.click("ROMs");
  await visitor.click(/^Use Sinclair BASIC/);
  await visitor.sees("1982 Sinclair");
  await visitor.hasSaved({ usage: "blank" });
  await page.reload();
  await visitor.click("ROMs");
  await visitor.click("Use mine.rom");
  await visitor.sees("1982 Homemade");
});

test("BBC BASIC comes back to the BBC though the Electron has a copy, and so does the work", async ({
  visitor,
  page,
}) => {
  await visitor.arrive("bbc");
  await visitor.type("10 print 6*7\n");
  await visitor.sees(/6\*7\s+>/);
  await visitor.click("ROMs");
  await visitor
    .button(/^Remove BBC BASIC/)
    .first()
    .click();
  await page.keyboard.press("Escape");
  await expect(page.getByText("The BBC Micro needs its ROMs")).toBeVisible();
  await visitor.hasKept("6*7");
  await visitor.open(romsFor("bbc")[1]);
  await visitor.wasTold("BBC Micro can now be switched on");
  await visitor.type("run\n");
  await visitor.seesRow("42");
});

test("a link that waits for ROMs runs though two versions of the OS come", async ({ visitor, page }) => {
  const [os, basic] = romsFor("bbc");
  const older = outside("roms/os01.rom");
  needs(older);
  await page.goto(`${visitor.site}?machine=bbc&program=BASIL`);
  await visitor.wasTold("as soon as");
  await visitor.drop(basic, fileAt(older), os);
  await visitor.sees("1681");
});

test("the dialog's lines, typed on a machine, make a recording that is taken for its ROMs", async ({
  visitor,
  page,
}) => {
  romsFor("dragon");
  await page.goto(`${visitor.site}?machine=dragon`);
  await visitor.click("it can save them to cassette");
  await page.getByText("If you own the real machine", { exact: true }).click();
  const owner = switchOn("dragon");
  const lines = page.getByRole("group", { name: "Lines to type" }).locator("code");
  for (const line of await lines.allTextContents()) owner.enter(line);
  owner.run(3600);
  await page.getByRole("combobox", { name: "Your machine" }).selectOption("VIC-20");
  await expect(lines.last()).toHaveText("RUN");

  await visitor.open(file("recording.wav", writeTape(owner.machine.recorder.tape, "dragon", "wav")));
  await visitor.wasTold("Dragon 32 can now be switched on");
  await visitor.sees(MACHINES.dragon.greeting);
  await visitor.click("Tape");
  await expect(visitor.button(/^Run recording/)).toHaveCount(0);
});
