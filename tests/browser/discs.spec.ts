import { unzipSync } from "fflate";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { bytesOf } from "../../tapes/common/bytes.ts";
import { writeDfsDisc } from "../../tapes/discs/dfs-write.ts";
import { programsOn, readDisc } from "../../tapes/discs/read-disc.ts";
import { listingsOn } from "./tapes-of.ts";
import { expect, type File, file, outsideFile, romsFor, test, type Visitor } from "./visitor.ts";

const program = (name: string, listing: string) =>
  ({ name, kind: "basic", data: DIALECTS.bbc.tokenise(listing) }) as const;
const TWO_PROGRAMS = file(
  "two.ssd",
  writeDfsDisc([program("FIRST", '10 PRINT "ONE":CHAIN "SECOND"'), program("SECOND", '10 PRINT "TWO"')]),
);
const discIn = ({ name, buffer }: File) => readDisc({ name, bytes: new Uint8Array(buffer) });
const namesOn = (disc: File) => discIn(disc).files.map(({ name }) => name);
const yourDiscs = ({ page }: Visitor) => page.getByRole("list", { name: "Your discs and cartridges" });

async function arriveWithDrives(visitor: Visitor, rom = "dfs-1.2.rom") {
  await visitor.arrive("bbc");
  await expect(visitor.button("Discs")).toHaveCount(0);
  await visitor.open(outsideFile(`models/roms/${rom}`));
  await expect(visitor.button("Discs")).toBeVisible();
}

async function command(visitor: Visitor, text: string) {
  await visitor.paste(`CLS\n${text}\nPRINT "DONE";"!"\n`);
  await visitor.sees(new RegExp(`${text.replaceAll("*", "\\*")}[^]*DONE!`));
}

test("with no ROMs at all, a disc's BASIC is listed, edited and taped", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.drop(TWO_PROGRAMS);
  await expect(page.getByRole("region", { name: "Machine" })).toContainText("Disc Filing System");
  await visitor.click("Get a tape of SECOND");
  expect(listingsOn(await visitor.download(/^\.uef/), "bbc")).toEqual(['10 PRINT "TWO"\n']);
  await visitor.click("Edit FIRST");
  await expect(visitor.editor).toContainText('CHAIN "SECOND"');
});

test("with no DFS a disc's BASIC runs from tape, and the disc boots when the ROM comes", async ({ visitor }) => {
  await visitor.arrive("bbc");
  await visitor.drop(TWO_PROGRAMS);
  await visitor.click("Run SECOND");
  await visitor.seesRow("TWO");
  await visitor.wasTold("A drive needs: Disc Filing System");
  await visitor.click("Run two.ssd");
  await expect(visitor.button("Do without drives")).toBeVisible();
  await visitor.open(outsideFile("models/roms/dfs1770.rom"));
  await visitor.sees(/ONE\s+TWO/);
});

test("a written disc is kept beside the user's own, through a reload and a rewind, and is in the backup", async ({
  visitor,
  page,
}) => {
  await arriveWithDrives(visitor);
  await visitor.drop(TWO_PROGRAMS);
  await visitor.sees(/ONE\s+TWO/);
  await command(visitor, 'SAVE "THIRD"');
  await visitor.wasTold("has been written to");
  await expect(visitor.button("Run THIRD")).toBeVisible();
  await visitor.click("Pause");
  await page.waitForTimeout(1000);
  await page.reload();
  await visitor.sees("DONE!");
  // History starts here. A rewind to the middle of the next command would go on typing it.
  await page.waitForTimeout(1500);
  await command(visitor, 'SAVE "FOURTH"');
  const downloads = () => visitor.button("Download two.ssd");
  const download = async (at: number) => {
    const [saved] = await Promise.all([page.waitForEvent("download"), downloads().nth(at).click()]);
    return file("two.ssd", Buffer.concat(await (await saved.createReadStream()).toArray()));
  };
  await expect.poll(async () => namesOn(await download(0))).toEqual(expect.arrayContaining(["THIRD", "FOURTH"]));
  await expect(downloads()).toHaveCount(2);
  expect((await download(1)).buffer).toEqual(TWO_PROGRAMS.buffer);

  await visitor.click("Go back in time");
  await expect(async () => {
    await page.getByRole("slider").press("Home");
    await expect(visitor.screen).toContainText("THIRD", { timeout: 500 });
  }).toPass({ intervals: [0] });
  await visitor.click("Carry on from here");
  await command(visitor, 'SAVE "FIFTH"');
  await expect(downloads()).toHaveCount(3);
  await expect.poll(async () => namesOn(await download(0))).toContain("FIFTH");
  expect(namesOn(await download(0))).not.toContain("FOURTH");

  await visitor.click("Options");
  const backup = Object.entries(unzipSync((await visitor.download("Download a backup")).buffer));
  const kept = backup.filter(([path]) => path.endsWith(".ssd")).flatMap(([path, bytes]) => namesOn(file(path, bytes)));
  expect(kept).toEqual(expect.arrayContaining(["FOURTH", "FIFTH"]));
});

test("a blank disc goes in the second drive, and a listing run from the editor writes to it", async ({ visitor }) => {
  await arriveWithDrives(visitor, "dfs-0.9.rom");
  await visitor.drop(TWO_PROGRAMS);
  await visitor.sees(/ONE\s+TWO/);
  await visitor.click("Blank disc in Drive 1");
  await expect(visitor.button("Take Disc 1.ssd out")).toBeVisible();
  await visitor.run('10 F=OPENOUT ":1.SCORES":PRINT#F,42:CLOSE#F\n20 PRINT "WRITTEN":*CAT');
  await visitor.sees(/WRITTEN[^]*SECOND/);
  await visitor.click("Discs");
  expect(namesOn(await visitor.download("Download the disc in Drive 1"))).toEqual(["SCORES"]);
  await visitor.click("Take Disc 1.ssd out");
  await expect(yourDiscs(visitor)).toContainText(/Disc 1\.ssd[^]*SCORES/);
  await visitor.click("Put Disc 1.ssd in a drive");
  await visitor.click(/^Drive 0/);
  await command(visitor, "*CAT");
  await visitor.sees("SCORES");
});

test("a listing and the whole library become discs that boot", async ({ visitor }) => {
  await visitor.arrive();
  await visitor.click("BBC");
  await visitor.write('10 REM HELLO\n20 PRINT "BOOTED"');
  await visitor.click("Other tape formats");
  const one = await visitor.download(/^\.ssd/);
  await visitor.click("Library");
  const all = await visitor.download("A disc with a menu");
  expect([one.name, discIn(one).boots, discIn(all).boots]).toEqual(["HELLO.ssd", true, true]);
  expect(programsOn(discIn(all)).length).toBeGreaterThan(56);

  await visitor.click("Tape");
  await visitor.open(...romsFor("bbc"), outsideFile("models/roms/dfs-1.2.rom"), one);
  await visitor.seesRow("BOOTED");
  await visitor.open(all);
  await visitor.sees("Which number?");
});

test("a bare tokenised file runs, with or without its .inf", async ({ visitor }) => {
  await visitor.arrive("bbc");
  await visitor.drop(file("BARE", program("", '10 PRINT "NO INF"').data));
  await visitor.seesRow("NO INF");
  await visitor.drop(file("x", program("", '10 PRINT "WITH INF"').data), file("x.inf", "$.NAMED FF1900 FF8023"));
  await visitor.seesRow("WITH INF");
  await expect(visitor.button("Run NAMED.uef")).toBeVisible();
  await visitor.click("Listing");
  await expect(visitor.editor).toContainText("WITH INF");
});

test("a sideways ROM is fitted, stays for what runs next, and can be taken out", async ({ visitor }) => {
  // Its service entry answers *HELP with a Z.
  const service = [0xc9, 0x09, 0xd0, 0x07, 0xa9, 0x5a, 0x20, 0xee, 0xff, 0xa9, 0x09, 0x60];
  const rom = Uint8Array.of(0, 0, 0, 0x4c, 0x11, 0x80, 0x82, 0x0c, 1, ...bytesOf("ZED\0(C)\0"), ...service);
  await visitor.arrive("bbc");
  await visitor.drop(file("zed.rom", rom));
  await visitor.wasTold("zed.rom is fitted as sideways ROM 13");
  await visitor.drop(file("help.bas", "10 MODE 7:PROCa:END\n20 DEF PROCa\n30 *HELP\n40 ENDPROC"));
  await visitor.seesRow("Z");
  await visitor.click("Discs");
  await visitor.click("Take zed.rom out");
  await visitor.sees("BBC Computer");
  await command(visitor, "*HELP");
  await expect(visitor.screen).not.toContainText("Z");
});

test("other people's discs: one boots, one offers its programs, and a damaged one is refused", async ({
  visitor,
  page,
}) => {
  await arriveWithDrives(visitor);
  const welcome = outsideFile("models/discs/Welcome.ssd");
  await visitor.open(welcome);
  await visitor.click("Run W.POEM");
  await visitor.sees(/POEM|poem/);
  await visitor.open(file("short.ssd", welcome.buffer.subarray(0, 300)));
  await expect(page.getByRole("alert")).toContainText(/short\.ssd: .*too short/);

  await visitor.open(...romsFor("vic20"), outsideFile("models/discs/viavarious.d64"));
  await page.getByRole("dialog").getByRole("button", { name: /bytes/ }).first().click();
  await expect(visitor.screen).toHaveAttribute("data-machine", "vic20");
  await expect(page.getByRole("list", { name: "Files on viavarious.d64" })).toContainText("BASIC");
});
