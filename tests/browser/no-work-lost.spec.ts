// Whatever is done, in whatever order and in either of two tabs, what a person has written is still stored, and a
// reload brings back what that tab showed.
import fc from "fast-check";
import { writeFragment } from "../../web/jobs/share-link.ts";
import { tapeOf } from "./tapes-of.ts";
import { expect, type File, test, type Visitor } from "./visitor.ts";

const SEEDS = (process.env.TYPEIN_SEEDS ?? "1982 1984").split(" ").map(Number);

/** What one tab should be showing. */
interface Tab {
  visitor: Visitor;
  /** In the machine, if it was typed there. */
  typed: string[];
  /** In the editor. */
  listing?: string;
  tape?: string;
}

interface Model {
  /** Every piece of work has a number of its own, by which it is found. */
  count: number;
  work: Set<string>;
  backup?: { file: File; work: string[] };
}

type Step = (tab: Tab, model: Model) => Promise<void>;

const newMark = (model: Model) => String(7000 + ++model.count);

async function ranSomethingElse(tab: Tab, sign: string | RegExp) {
  await tab.visitor.sees(sign);
  tab.typed = [];
}

const STEPS: Record<string, Step> = {
  async "type on the machine"(tab, model) {
    const mark = newMark(model);
    await tab.visitor.type(`${model.count} print ${mark}\n`);
    await tab.visitor.hasSaved({ typed: expect.stringContaining(mark) });
    tab.typed.push(mark);
    model.work.add(mark);
  },

  async "write a listing"(tab, model) {
    tab.listing = newMark(model);
    await tab.visitor.click("Listing");
    await tab.visitor.click("New listing");
    await tab.visitor.write(`900 PRINT ${tab.listing}`);
    model.work.add(tab.listing);
  },

  async "drop a tape"(tab, model) {
    tab.tape = tab.listing = newMark(model);
    await tab.visitor.drop(tapeOf(`900 PRINT ${tab.tape}\n910 PRINT "TAPE"`, "spectrum", `T${tab.tape}`));
    await ranSomethingElse(tab, new RegExp(`${tab.tape}[^]*0 OK`));
    await tab.visitor.click("Listing");
    await expect(tab.visitor.editor).toContainText(tab.tape);
  },

  async 'type LOAD ""'(tab, model) {
    if (tab.tape === undefined)
      await STEPS["drop a tape"](tab, model).then(() => STEPS["type on the machine"](tab, model));
    await tab.visitor.click("Tape");
    await tab.visitor.click("Rewind the tape");
    await tab.visitor.type("cls\n");
    await expect(tab.visitor.screen).not.toContainText("TAPE");
    await tab.visitor.type('load ""\n');
    await ranSomethingElse(tab, /Program: T[^]*0 OK/);
  },

  async "click a card"(tab) {
    await tab.visitor.click("Library");
    if (await tab.visitor.button("All programs").isVisible()) await tab.visitor.click("All programs");
    await tab.visitor.page.locator("[data-program=BASIL]").click();
    await tab.visitor.hasSaved({ program: { id: "BASIL" }, usage: "started" });
    await ranSomethingElse(tab, /1681[^]*\d:\d\s*$/);
  },

  async "follow a link"(tab, model) {
    tab.listing = newMark(model);
    const text = `900 PRINT ${tab.listing}`;
    await tab.visitor.page.goto("about:blank");
    await tab.visitor.page.goto(`${tab.visitor.site}#${writeFragment({ machine: "spectrum", name: "Link", text })}`);
    await ranSomethingElse(tab, new RegExp(`${tab.listing}[^]*0 OK`));
    await tab.visitor.hasSaved({ usage: "started" });
    model.work.add(tab.listing);
  },

  async "switch off and on"(tab) {
    await tab.visitor.click("Switch off and on");
    await ranSomethingElse(tab, "1982 Sinclair");
    await tab.visitor.hasSaved({ usage: "blank" });
  },

  async "delete the tape"(tab) {
    if (tab.tape === undefined) return;
    await tab.visitor.click("Tape");
    await tab.visitor.click(`Delete T${tab.tape}.bin`);
    tab.tape = undefined;
  },

  async "delete the listing"(tab, model) {
    await STEPS["write a listing"](tab, model);
    await tab.visitor.click("Delete this listing");
    await expect.poll(async () => (await tab.visitor.keptTexts()).listings.join()).not.toContain(tab.listing);
    model.work.delete(String(tab.listing));
    tab.listing = undefined;
  },

  async "back up"({ visitor }, model) {
    await visitor.click("Options");
    model.backup = { file: await visitor.download("Download a backup"), work: [...model.work] };
    await visitor.page.keyboard.press("Escape");
  },

  async "restore the backup"({ visitor }, model) {
    if (model.backup === undefined) return;
    await visitor.open(model.backup.file);
    await visitor.wasTold("the backup");
    for (const mark of model.backup.work) model.work.add(mark);
  },

  async reload({ visitor, typed, listing }) {
    await visitor.page.reload();
    await visitor.click("Listing");
    if (listing !== undefined) await expect(visitor.editor).toContainText(listing);
    if (typed.length > 0) await visitor.type(`cls: list ${Number(typed[0]) - 7000}\n`);
    for (const mark of typed) await visitor.sees(mark);
  },
};

for (const seed of SEEDS) {
  test(`no work is lost in a medley of steps, seed ${seed}`, async ({ visitor }) => {
    // Every step comes at least once.
    const names = [...Object.keys(STEPS), ...Array(7).fill("type on the machine"), ...Array(3).fill("reload")];
    const order = fc.shuffledSubarray(names, { minLength: names.length });
    const sides = fc.array(fc.nat(1), { minLength: names.length, maxLength: names.length });
    const [[steps, inTab]] = fc.sample(fc.tuple(order, sides), { seed, numRuns: 1 });

    const tabs: Tab[] = [visitor, await visitor.inNewTab()].map((visitor) => ({ visitor, typed: [] }));
    const model: Model = { count: 0, work: new Set() };
    for (const tab of tabs) await tab.visitor.arrive();
    for (const tab of tabs) await STEPS["type on the machine"](tab, model);

    const isLost = async () => {
      const { listings, typed } = await visitor.keptTexts();
      const inMachines = tabs.flatMap((tab) => tab.typed);
      const isKept = (mark: string) =>
        (inMachines.includes(mark) ? typed : listings).some((text) => text.includes(mark));
      return [...model.work].filter((mark) => !isKept(mark));
    };
    for (const [at, name] of steps.entries()) {
      const tab = tabs[inTab[at]];
      await test.step(`${name}, in tab ${inTab[at] + 1}`, async () => {
        await STEPS[name](tab, model);
        await expect.poll(isLost).toEqual([]);
        await tab.visitor.button("Dismiss").evaluateAll((buttons) => buttons.forEach((button) => button.click()));
      });
    }
    for (const tab of tabs) await STEPS.reload(tab, model);
  });
}
