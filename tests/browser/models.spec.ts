import { EVERY_MODEL, resolveSpec } from "../../machines/spec.ts";
import { readSpectrumRom } from "../../scripts/build/spectrum-rom.ts";
import { modelOf, nameOf } from "../../tapes/common/config.ts";
import { listingsOn, tapeOf } from "./tapes-of.ts";
import { expect, file, outsideFile, romsFor, test } from "./visitor.ts";

const SPECTRUM_128K = { machine: "spectrum", options: { model: "128k" } } as const;
const COCO = { machine: "dragon", options: { model: "coco" } } as const;
const JUMPS = '10 A=6\n20 IF A=6 THEN GOTO 40\n30 END\n40 PRINT "GOT";A*7\n';

test("a tape picks the 128K and says so, the user can choose another, and the next tape picks afresh", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.drop(tapeOf('10 PRINT "TUNE"\n20 PLAY "c"\n30 PRINT "PLAYED"', SPECTRUM_128K, "TUNE"));
  await visitor.sees("PLAYED");
  await visitor.wasTold("needs the Spectrum 128K: it uses PLAY");
  await expect(visitor.model).toHaveValue("128k");
  await visitor.click("Listing");
  await expect(visitor.editor).toContainText('20 PLAY "c"');

  await visitor.model.selectOption("48k");
  await visitor.sees(/TUNE[^]*Nonsense in BASIC/);
  await visitor.click("Switch off and on");
  await visitor.click("Run TUNE.bin");
  await visitor.sees("PLAYED");
  await visitor.hasSaved({ options: { model: "128k" } });
  await page.reload();
  await expect(visitor.model).toHaveValue("128k");
  await visitor.drop(tapeOf('10 PRINT "PLAIN"', "spectrum"));
  await visitor.sees("PLAIN");
  await expect(visitor.model).toHaveValue("48k");
});

test("a tape that is dropped just after a change of model is not overtaken by the last one", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.drop(tapeOf('10 PRINT "OLD"', "spectrum"));
  await visitor.sees("OLD");
  // The old tape is held up as it is got ready for the new model.
  await page.evaluate(() => {
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (message, ...rest) {
      const send = () => postMessage.call(this, message, ...rest);
      if (!message?.path?.includes("configForTape") || globalThis.letGo) return send();
      globalThis.letGo = () =>
        new Promise((answered) => (this.addEventListener("message", () => setTimeout(answered)), send()));
    };
  });
  await visitor.model.selectOption("128k");
  await page.waitForFunction(() => globalThis.letGo !== undefined);
  await visitor.drop(tapeOf('10 PRINT "NEW": INPUT a: PRINT "GOT ";a*7', "spectrum"));
  await visitor.sees("NEW");
  await page.evaluate(() => globalThis.letGo());
  await visitor.type("6\n");
  await visitor.sees("GOT 42");
});

test("a listing picks the 128K, and a chosen model is remembered and has its own memory", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.run('10 PLAY "c": PRINT "PLAYED"');
  await visitor.sees("PLAYED");
  await visitor.wasTold("needs the ZX Spectrum 128K");
  await visitor.model.selectOption("16k");
  await visitor.run("10 PRINT PEEK 23733");
  await visitor.seesRow("127");
  await expect(page.getByText(/^8,6\d\d bytes free/)).toBeVisible();
  await page.reload();
  await visitor.drop(tapeOf('10 PRINT "TOP ";PEEK 23733', "spectrum"));
  await visitor.sees("TOP 127");
});

test("other emulators' snapshots pick their models", async ({ visitor }) => {
  await visitor.arrive();
  for (const [path, model] of Object.entries({ "sna/test.sna": "48k", "z80/p128.z80": "128k", "szx/48.szx": "48k" })) {
    await visitor.open(outsideFile(`samples/${path}`));
    await expect(visitor.model).toHaveValue(model);
  }
  await visitor.wasTold("p128.z80 is a snapshot of the ZX Spectrum 128K");
});

test("a CoCo tape names the ROMs that it lacks and runs when they come, and a Dragon's goes back", async ({
  visitor,
  page,
}) => {
  await visitor.arrive("dragon");
  await visitor.drop(tapeOf(JUMPS, COCO));
  await expect(page.getByRole("region", { name: "Machine" })).toContainText(/CoCo 2 needs its ROMs[^]*extbas11/);
  await expect(visitor.button("Use the Dragon 32")).toBeVisible();
  await visitor.open(...romsFor(COCO));
  await visitor.sees("GOT 42");
  await visitor.click("Listing");
  await expect(visitor.editor).toContainText("20 IF A=6 THEN GOTO 40");
  await visitor.click("Pull from machine");
  await expect(page.getByRole("textbox", { name: "Name of the listing" })).toHaveValue(/^From the/);
  expect(listingsOn(await visitor.download("Get tape"), COCO)).toEqual([JUMPS]);

  await visitor.model.selectOption("64");
  await expect(page.getByRole("region", { name: "Machine" })).toContainText(/Dragon 64 needs its ROMs/);
  await visitor.model.selectOption("coco");
  await visitor.sees("GOT 42");
  await visitor.drop(tapeOf(JUMPS.replace("*7", "*8"), "dragon"));
  await visitor.sees("GOT 48");
  await expect(visitor.model).toHaveValue("32");
});

test("a VIC cartridge runs, outlasts the power switch, and makes way for a program", async ({ visitor }) => {
  await visitor.arrive("vic20");
  // It starts the KERNAL's screen, prints a C, and stops.
  const code = [0x20, 0x8d, 0xfd, 0x20, 0x52, 0xfd, 0x20, 0x18, 0xe5, 0xa9, 0x43, 0x20, 0xd2, 0xff, 0x4c, 0x17, 0xa0];
  const rom = new Uint8Array(0x2000);
  rom.set([0x09, 0xa0, 0x09, 0xa0, 0x41, 0x30, 0xc3, 0xc2, 0xcd, ...code]);
  await visitor.drop(file("letter.a0", rom));
  await visitor.sees(/^C\s*$/);
  await visitor.click("Switch off and on");
  await visitor.hasSaved({ usage: "blank" }, "vic20");
  await visitor.sees(/^C\s*$/);
  await visitor.click("Take letter.a0 out");
  await visitor.sees("READY.");
  await visitor.click("Run letter.a0");
  await visitor.sees(/^C\s*$/);
  await visitor.run('10 PRINT "BASIC AGAIN"');
  await visitor.sees("BASIC AGAIN");
});

test("an image that we do not know can be a Spectrum's cartridge", async ({ visitor }) => {
  const rom = Buffer.from(readSpectrumRom());
  rom.write("Plugged!", rom.indexOf("Sinclair"));
  await visitor.arrive();
  await visitor.open(file("game.rom", rom));
  await visitor.click("The ZX Spectrum's cartridge port");
  await visitor.sees("1982 Plugged!");
  await visitor.click("Take game.rom out");
  await visitor.sees("1982 Sinclair");
});

test("Options offers every choice of every model, and a choice reaches the machine", async ({ visitor, page }) => {
  const dialog = page.getByRole("dialog");
  for (const config of EVERY_MODEL) {
    await page.goto(`${visitor.site}?model=${modelOf(config)}`);
    await visitor.click("Options");
    for (const { title, values } of Object.values(resolveSpec(config).offers).filter(
      ({ values }) => values.length > 1,
    )) {
      const menu = dialog.getByRole("combobox", { name: title, exact: true });
      await expect(menu.getByRole("option")).toHaveCount(values.length);
    }
  }
  await page.goto(`${visitor.site}?model=48k`);
  await visitor.click("Options");
  await dialog.getByRole("combobox", { name: "Circuit board" }).selectOption("Issue 2");
  await visitor.click("Close");
  await visitor.run("10 OUT 254,8: PRINT IN 32766");
  await visitor.seesRow("255");
});

for (const config of EVERY_MODEL.filter(({ options }) => "model" in options)) {
  test(`guided typing, links, snapshots and rewind work on the ${nameOf(config)}`, async ({ visitor, page }) => {
    const roms = romsFor(config);
    await page.goto(`${visitor.site}?machine=${config.machine}&model=${modelOf(config)}&program=BASIL`);
    if (roms.length > 0) await visitor.open(...roms);
    await page.getByRole("combobox", { name: "Speed" }).selectOption("4");
    await visitor.sees("1681");
    await visitor.write('1 PRINT "GOT";6*7');
    await visitor.click("Type it in");
    await visitor.pressLitKeys("That is");
    await visitor.click("Run it");
    await visitor.sees(/GOT ?42/);
    await visitor.click("Share");
    const field = page.getByRole("textbox", { name: "Link to the listing" });
    await expect(field).toHaveValue(/listing=/);
    const link = await field.inputValue();
    await visitor.click("Close");
    await visitor.click("Snapshots");
    await visitor.click("Take snapshot");
    const snapshot = page.getByRole("list", { name: "Your snapshots" }).getByRole("button", { name: nameOf(config) });
    await expect(snapshot.first()).toBeVisible();
    await visitor.click("Close");

    await visitor.click("Switch off and on");
    await expect(visitor.screen).not.toContainText("GOT");
    await visitor.click("Go back in time");
    await expect(async () => {
      await page.getByRole("slider").press("ArrowLeft");
      await expect(visitor.screen).toContainText(/GOT ?42/, { timeout: 500 });
    }).toPass({ intervals: [0] });
    await visitor.click("Carry on from here");

    await visitor.model.selectOption(modelOf(config.machine));
    await visitor.click("Snapshots");
    await snapshot.first().click();
    await expect(visitor.model).toHaveValue(modelOf(config));
    await visitor.sees(/GOT ?42/);

    await visitor.model.selectOption(modelOf(config.machine));
    await page.goto("about:blank");
    await page.goto(link);
    await expect(visitor.model).toHaveValue(modelOf(config));
    await visitor.sees(/GOT ?42/);
  });
}
