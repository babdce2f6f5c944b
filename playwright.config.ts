import { defineConfig } from "@playwright/test";
import { findChromium, NO_CHROMIUM } from "./scripts/bench/page-browser.ts";

const launchOptions = findChromium();
if (launchOptions === undefined && process.env.TEST_WORKER_INDEX === undefined) {
  console.warn(`Skipping the browser tests: ${NO_CHROMIUM}`);
}

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // No test asserts a time, so these need only be long enough for a very busy machine.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: { launchOptions, viewport: { width: 1280, height: 800 }, reducedMotion: "reduce", actionTimeout: 60_000 },
});
