import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, linkSync, readdirSync, symlinkSync, watch } from "node:fs";
import { expect, test } from "vitest";
import { COMMAND, workplace } from "./command.ts";

const { typein, path, write, read } = workplace();
const LISTING = '10 PRINT "HELLO"\n';
const onUnix = test.skipIf(process.platform === "win32");

function inShell(script) {
  const command = `typein() { "${process.execPath}" "${COMMAND}" "$@"; }; set -o pipefail; ${script}`;
  return spawnSync("bash", ["-c", command], { cwd: path(""), encoding: "utf8" });
}

write("prog", LISTING);
linkSync(path("prog"), path("hard"));
symlinkSync(path("prog"), path("soft"));

test.each([
  ["tape", "prog", "-o", "prog"],
  ["tape", "prog", "-o", "./hard"],
  ["convert", "prog", "soft"],
  ["run", "prog", "--snapshot", "prog"],
  ["run", "soft", "--record", "hard"],
])("%s %s %s %s leaves its source alone", (...args) => {
  expect(typein(...args, "-m", "spectrum")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is the input"),
  });
  expect(String(read("prog"))).toBe(LISTING);
});

test("a read-only file is not replaced, even by the administrator", () => {
  write("locked.tap", "mine");
  chmodSync(path("locked.tap"), 0o444);
  expect(typein("tape", "prog", "-m", "spectrum", "-o", "locked.tap").stderr).toContain("read-only");
  expect(String(read("locked.tap"))).toBe("mine");
});

test("two outputs cannot share a file", () => {
  const { status, stderr } = typein("run", "prog", "-m", "spectrum", "--snapshot", "out", "--screenshot", "./out");
  expect([status, stderr]).toEqual([2, expect.stringContaining("two outputs")]);
});

test.each(["typein", "z80", "sna", "szx"])("a .%s at the prompt takes keys, and is carried on in place", (format) => {
  const name = `prompt.${format}`;
  typein("run", "prog", "-m", "spectrum", "--no-run", "--snapshot", name);
  expect(typein("run", name, "--keys", "RUN\\n", "--snapshot", name)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^HELLO/),
  });
  expect(typein("run", name).stdout).toMatch(/^HELLO/);
});

onUnix("- is standard output", () => {
  expect(inShell("typein tape prog -m dragon -o - | typein list -")).toMatchObject({ status: 0, stdout: LISTING });
  expect(existsSync(path("-"))).toBe(false);
  expect(typein("collection", "-m", "dragon", "-o", "-").status).toBe(2);
});

onUnix("the status is kept when the reader goes away", () => {
  write("bad.bas", Array.from({ length: 2000 }, (_, index) => `${index + 1} PRINT (\n`).join(""));
  expect(inShell("typein check bad.bas -m dragon | true").status).toBe(1);
  expect(inShell("typein library | true").status).toBe(0);
});

test.skipIf(!existsSync("/dev/full"))("a full disc is reported", () => {
  const { status, stderr } = inShell("typein list prog -m dragon > /dev/full");
  expect([status, stderr]).toEqual([2, expect.stringContaining("the disc is full")]);
});

onUnix("an interruption leaves no part of a file", async () => {
  write("long.bas", Array.from({ length: 300 }, (_, index) => `${index + 1} REM ${"X".repeat(60)}\n`).join(""));
  const child = spawn(process.execPath, [COMMAND, "tape", "long.bas", "-m", "vic20", "-o", "long.wav"], {
    cwd: path(""),
  });
  const watcher = watch(path(""), (_, name) => name.endsWith(".part") && !child.killed && child.kill("SIGINT"));
  await once(child, "exit");
  watcher.close();
  expect(child.killed).toBe(true);
  expect(readdirSync(path("")).filter((name) => name.endsWith(".part"))).toEqual([]);
});
