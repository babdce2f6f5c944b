import { decode } from "fast-png";
import { type Browser, findProgram, OTHER_BROWSERS, PATIENCE } from "./other-browsers.ts";
import { tapeOf } from "./tapes-of.ts";
import { expect, test } from "./visitor.ts";

const button = (name: string) => `//button[normalize-space()="${name}" or @aria-label="${name}"]`;

function sees(browser: Browser, text: RegExp, selector = "[data-testid=screen-text]") {
  const read = () => browser.run((selector) => document.querySelector(selector)?.textContent ?? "", selector);
  return expect.poll(read, PATIENCE).toMatch(text);
}

/** The share of the window that is the Spectrum's green, which nothing else on the page is. */
async function greenShare(browser: Browser) {
  const { data, channels, width, height } = decode(await browser.screenshot());
  let green = 0;
  for (let at = 0; at < data.length; at += channels)
    green += Number(data[at] < 20 && data[at + 1] > 170 && data[at + 2] < 20);
  return green / (width * height);
}

/** Runs in the page. */
async function typedAndKept() {
  const result = <T>(request: IDBRequest<T>) =>
    new Promise<T>((done) => (request.onsuccess = () => done(request.result)));
  const database = await result(indexedDB.open("typein"));
  const records = await result(database.transaction("records").objectStore("records").getAll());
  database.close();
  return records.map(({ typed }) => typed).join();
}

for (const { name, programs, packages, start } of OTHER_BROWSERS) {
  test(`in ${name} the Spectrum boots, takes keys and a tape, and is kept in a snapshot and through a reload`, async ({
    site,
  }) => {
    const paths = programs.flatMap((program) => findProgram(program) ?? []);
    test.skip(paths.length < programs.length, `needs ${programs.join(" and ")}: apt-get install ${packages}`);
    test.slow();
    const browser = await start(paths);
    try {
      await browser.goTo(site);
      await browser.click(button("Tape"));
      await sees(browser, /1982 Sinclair/);
      await browser.type("print 1100-58\n");
      await sees(browser, /^1042/);

      const { name, buffer } = tapeOf('10 BORDER 4: PRINT "FROM TAPE"', "spectrum");
      const drop = ({ name, bytes }) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        const event = new Event("drop", { bubbles: true, cancelable: true });
        document.body.dispatchEvent(Object.assign(event, { dataTransfer }));
      };
      await browser.run(drop, { name, bytes: [...buffer] });
      await sees(browser, /FROM TAPE[^]*0 OK/);
      await expect.poll(() => greenShare(browser), PATIENCE).toBeGreaterThan(0.03);

      await browser.click(button("Snapshots"));
      await browser.click(button("Take snapshot"));
      await sees(browser, /Spectrum/, "[aria-label='Your snapshots']");
      await browser.click(button("Close"));
      await browser.type("cls\n20 rem typed here\n");
      await expect.poll(() => browser.run(typedAndKept), PATIENCE).toContain("typed here");

      await browser.goTo(site);
      await sees(browser, /REM typed here/);
      await browser.click(button("Snapshots"));
      await browser.click("//ul[@aria-label='Your snapshots']//button[@class='card']");
      await sees(browser, /^FROM TAPE/);
    } finally {
      await browser.close();
    }
  });
}
