import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readText } from "../support/outside.ts";
import { COMMAND, ROOT, workplace } from "./command.ts";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

function examples(page, language) {
  return [...readText(join(ROOT, page)).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(
    ([, code]) => code,
  );
}

test.each(examples("docs/api.md", "js"))("library example %# prints what its comments say", (code) => {
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", code], { cwd: ROOT, encoding: "utf8" });
  expect(printed.trimEnd().split("\n")).toEqual(code.match(/(?<=; \/\/ ).*/g));
});

const { path, typein, write } = workplace();

test("the debugger's page finds its slip as it says", () => {
  write("rain.bas", examples("docs/debugger.md", "basic")[0]);
  const [, command, said] = /^\$ typein (.*)\n([^]*)/.exec(examples("docs/debugger.md", "console")[0]);
  expect(typein(...command.replaceAll("'", "").split(" ")).stderr).toBe(said);
});

test.skipIf(process.platform === "win32")("the command's examples run", () => {
  const script = `typein() { "${process.execPath}" "${COMMAND}" "$@"; }\n${examples("docs/command.md", "sh").join("")}`;
  expect(execFileSync("sh", ["-ec", script], { cwd: path(""), encoding: "utf8", stdio: "pipe" })).toContain('"42\\n"');
});

test.each(PAGES)("every link in %s leads somewhere", (page) => {
  const links = readText(join(ROOT, page)).match(/(?<=\]\()[\w./-]+\.(md|png)(?=[#)])/g) ?? [];
  expect(links.filter((link) => !existsSync(join(ROOT, dirname(page), link)))).toEqual([]);
});
