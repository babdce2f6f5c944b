import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { pdf, png } from "../support/printed-pages.ts";
import { ROOT, workplace } from "./command.ts";

const { typein, path, write } = workplace();
const SUM = ["10 LET S=0", "20 FOR K=1 TO 9", "30 LET S=S+K", "40 NEXT K", "50 PRINT S"];
const OTHER = ["10 PRINT 1", "20 PRINT (2", "30 PRINT 3"];
write("two.png", png([...OTHER, "", "", ...SUM]));
write("book.pdf", pdf({ scanned: OTHER }, { scanned: SUM }));

test("scan prints the longest listing, which runs, and names the other", () => {
  const { stdout, stderr } = typein("scan", "two.png", "--machine", "spectrum");
  expect(stderr).toContain("another listing (lines 10 to 30, from page 1); --listing 1 prints it");
  write("sum.bas", stdout);
  expect(typein("run", "sum.bas", "--machine", "spectrum").stdout).toMatch(/^45$/m);
});

test("doubts go to standard error", () => {
  const { stdout, stderr, status } = typein("scan", "two.png", "--crop", "900x190+0+0");
  expect({ stdout, status }).toEqual({ stdout: `${OTHER.join("\n")}\n`, status: 0 });
  expect(stderr).toContain("page 1, line 20: its quotes or brackets do not pair");
});

test("--json gives each line's page and box", () => {
  const { lines } = typein("scan", "book.pdf", "--pages", "2", "--json").json();
  expect(lines.map(({ text }) => text)).toEqual(SUM);
  expect(lines[1]).toMatchObject({ doubtful: false, page: 2, box: Array(4).fill(expect.any(Number)) });
});

test.each([
  [["scan", "book.pdf", "--pages", "2-1"], "Give pages as"],
  [["scan", "two.png", "--crop", "big"], "WIDTHxHEIGHT+LEFT+TOP"],
  [["scan", "two.png", "--listing", "3"], "from 1 to 2"],
  [["run", "two.png", "--machine", "spectrum"], "typein scan"],
])("%j is refused", (args, message) => {
  expect(typein(...args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("the library has the same reader", () => {
  const code = `import { readFileSync } from "node:fs";
    import { scan, textOfScan } from "typein/scan";
    const { listings } = await scan([{ name: "two.png", bytes: readFileSync(${JSON.stringify(path("two.png"))}) }]);
    console.log(textOfScan(listings[1]));`;
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", code], { cwd: ROOT, encoding: "utf8" });
  expect(printed.trim().split("\n")).toEqual(SUM);
});
