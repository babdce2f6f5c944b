// `npm test`: runs Vitest's projects and the browser tests, and then says what was skipped and why.
// With --all it adds the hardware suites and the plays.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { JSONReport, JSONReportSuite } from "@playwright/test/reporter";
import type { JsonTestResults } from "vitest/node";
import { type Outcome, summarise } from "./test-summary.ts";

const root = join(import.meta.dirname, "../..");
const scratch = mkdtempSync(join(tmpdir(), "typein-test-"));
const projects = ["quick", "vectors", ...(process.argv.includes("--all") ? ["hardware", "plays"] : [])];

/** Runs a test runner that writes its results to `report`. */
function runForReport<Report>(command: string, report: string): Report | undefined {
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: report };
  if (spawnSync(command, { cwd: root, shell: true, stdio: "inherit", env }).status !== 0) process.exitCode = 1;
  return existsSync(report) ? JSON.parse(readFileSync(report, "utf8")) : undefined;
}

function runVitest(): Outcome[] {
  const path = join(scratch, "vitest.json");
  const chosen = projects.map((project) => `--project ${project}`).join(" ");
  const command = `npx vitest run ${chosen} --reporter=default --reporter=json --outputFile="${path}"`;
  const tests =
    runForReport<JsonTestResults>(command, path)?.testResults.flatMap((file) => file.assertionResults) ?? [];
  return tests.map(({ status, title }) => ({
    status: status === "passed" || status === "failed" ? status : "skipped",
    reason: title,
  }));
}

function runPlaywright(): Outcome[] {
  const outcomesIn = ({ specs, suites = [] }: JSONReportSuite): Outcome[] => [
    ...specs
      .flatMap(({ tests }) => tests)
      .map(({ status, annotations }): Outcome => ({
        status: status === "expected" ? "passed" : status === "skipped" ? "skipped" : "failed",
        reason: annotations.find(({ type }) => type === "skip")?.description ?? "an earlier test failed",
      })),
    ...suites.flatMap(outcomesIn),
  ];
  const report = runForReport<JSONReport>("npx playwright test --reporter=list,json", join(scratch, "playwright.json"));
  return report?.suites.flatMap(outcomesIn) ?? [];
}

const outcomes = [...runVitest(), ...runPlaywright()];
rmSync(scratch, { recursive: true });
console.log(`\n${summarise(outcomes).join("\n")}`);
