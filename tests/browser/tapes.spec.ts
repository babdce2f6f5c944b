import { zipSync } from "fflate";
import { decode } from "fast-png";
import { listenTo, workerNamed } from "../../scripts/bench/page-probes.ts";
import { MACHINE_IDS, type MachineId } from "../../tapes/common/machine-id.ts";
import { readText, shared } from "../support/outside.ts";
import { tapeOf } from "./tapes-of.ts";
import { expect, file, needs, test } from "./visitor.ts";

const PRINTED = shared("book/printed");

function printedTape(program: string, id: MachineId) {
  const listing = [program, `LIB-${id.toUpperCase()}`].map((name) => readText(`${PRINTED}/${name}.bas`)).join("\n");
  return tapeOf(listing, id, program);
}

test("a dropped tape picks its machine, loads and runs, and its BASIC opens in the editor", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.click("Dragon");
  await visitor.drop(tapeOf('10 PRINT "SIX SEVENS ARE ";6*7', "spectrum", "<i>SUMS"));
  await visitor.sees("SIX SEVENS ARE 42");
  await expect(visitor.screen).toHaveAttribute("data-machine", "spectrum");

  await expect(page.getByRole("list", { name: "Files on the tape" })).toContainText("<i>SUMS");
  await expect(page.getByRole("group", { name: "Cassette deck" })).toContainText(/0:0[5-9] \//);
  await visitor.click("Rewind the tape");
  await expect(page.getByRole("group", { name: "Cassette deck" })).toContainText("0:00 /");
  await visitor.click("Listing");
  await expect(visitor.editor).toContainText('10 PRINT "SIX SEVENS ARE ";6*7');
});

test("in real time a tape has its stripes and its sound, and loads though nothing is painted", async ({
  visitor,
  page,
}) => {
  const heard = await listenTo(page);
  await visitor.arrive();
  await visitor.click("In real time");
  await visitor.drop(tapeOf('10 PRINT "ALL IN"', "spectrum"));
  const stripesDownTheBorder = async () => {
    const { data, width, height, channels } = decode(await page.locator("canvas").screenshot());
    const isRed = (y: number) => data[(y * width + 12) * channels] > data[(y * width + 12) * channels + 2];
    return Array.from({ length: height - 1 }, (_, y) => isRed(y) !== isRed(y + 1)).filter(Boolean).length;
  };
  await expect.poll(stripesDownTheBorder, { intervals: [200] }).toBeGreaterThan(10);
  await expect.poll(async () => (await heard())[0].peak).toBeGreaterThan(0.02);

  // A hidden tab gets no animation frames.
  await (await workerNamed(page, "spectrum")).evaluate(() => (globalThis.requestAnimationFrame = () => 1));
  await visitor.sees("ALL IN");
});

test("an archive of tapes offers a choice, and a bad file leaves the machine as it was", async ({ visitor, page }) => {
  await visitor.arrive();
  const side = (name: string) => tapeOf(`10 PRINT "THIS IS ${name}"`, "spectrum").buffer;
  const readMe = Buffer.from("Two sides of a tape.");
  await visitor.open(file("game.zip", zipSync({ "README.TXT": readMe, "A.TAP": side("A"), "B.TAP": side("B") })));
  await expect(page.getByRole("dialog").getByRole("button", { name: /\.T/ })).toHaveText([/^A\.TAP/, /^B\.TAP/]);
  await visitor.click(/^B\.TAP/);
  await visitor.sees("THIS IS B");

  await visitor.open(file("junk.tap", Uint8Array.of(1, 2, 3, 0, 0, 7)), file("empty.uef", ""));
  await expect(page.getByRole("alert")).toHaveText([/junk\.tap/, /empty\.uef is empty/]);
  await visitor.sees("THIS IS B");
});

for (const id of MACHINE_IDS) {
  test(`the book's NOUGAT and ERNEST load from tape on the ${id}`, async ({ visitor, page }) => {
    needs(PRINTED);
    await visitor.arrive(id);
    await page.getByRole("combobox", { name: "Speed" }).selectOption("10");
    await visitor.drop(printedTape("NOUGAT", id));
    await visitor.sees(/63\D+3969[^]*87\D+7569/);
    await visitor.drop(printedTape("ERNEST", id));
    await visitor.sees(/168\D*RIGHT\D+132\D*WRONG/);
    await expect(visitor.screen).toHaveAttribute("data-machine", id);
  });
}

test("the book's BOMBER plays with sound", async ({ visitor, page }) => {
  needs(PRINTED);
  const heard = await listenTo(page);
  await visitor.arrive();
  await visitor.drop(printedTape("BOMBER", "spectrum"));
  await visitor.sees("<=>");
  // The transcription has full stops for spaces, even in the key that drops a bomb.
  await page.keyboard.down(".");
  await visitor.sees("*");
  await page.keyboard.up(".");
  await expect.poll(async () => (await heard())[0].peak).toBeGreaterThan(0.1);
});
