import { mkdirSync, symlinkSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, test } from "vitest";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { describeWith, outside } from "../support/outside.ts";
import { romPaths } from "../support/roms.ts";
import { d64Of } from "../tapes/discs/images.ts";
import { workplace } from "./command.ts";

const { typein, path, write, read } = workplace();
const listingOf = (word) => `10 REM ${word}\n20 PRINT "${word}";6*7\n`;
const vicFile = (word) => ({
  name: word,
  bytes: Uint8Array.of(0x01, 0x10, ...DIALECTS.vic20.tokenise(listingOf(word))),
});
write("hello.bas", listingOf("HELLO"));
write("two.d64", d64Of([vicFile("ONE"), vicFile("TWO")]));

function romFolder(name, paths) {
  mkdirSync(path(name));
  for (const rom of paths) symlinkSync(rom, path(`${name}/${basename(rom)}`));
  return ["--roms", name];
}

describe("with no ROM", () => {
  test("a disc lists, with its catalogue on standard error", () => {
    expect(typein("list", "two.d64")).toMatchObject({
      status: 0,
      stdout: `${listingOf("ONE")}\n${listingOf("TWO")}`,
      stderr: expect.stringMatching(/Commodore disc "MY DISC", 2 files\n"ONE": BASIC/),
    });
    expect(typein("list", "two.d64", "--pick", "two").stdout).toBe(listingOf("TWO"));
    expect(typein("list", "two.d64", "--pick", "three")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/ONE\s+TWO/),
    });
    expect(typein("list", "two.d64", "-m", "bbc").stderr).toContain("is a Commodore disc for the VIC-20");
  });

  test("a program goes from listing to disc to tape to disc", () => {
    expect(typein("tape", "hello.bas", "-m", "bbc", "--name", "GREET", "-o", "a.ssd").status).toBe(0);
    expect(typein("convert", "a.ssd", "a.uef").status).toBe(0);
    expect(typein("convert", "a.uef", "b.dsd").status).toBe(0);
    expect(typein("list", "b.dsd")).toMatchObject({
      stdout: listingOf("HELLO"),
      stderr: expect.stringMatching(/it boots\n"GREET"/),
    });
    expect(typein("convert", "two.d64", "c.ssd").stderr).toContain("holds Acorn files");
  });

  test("a tokenised file takes its name from its .inf", () => {
    write("prog", DIALECTS.bbc.tokenise(listingOf("BARE")));
    write("prog.inf", "$.NAMED FF1900 FF8023\n");
    expect(typein("list", "prog")).toMatchObject({
      stdout: listingOf("BARE"),
      stderr: expect.stringContaining('"NAMED"'),
    });
  });

  test("a tape's header can be chosen", () => {
    typein("tape", "hello.bas", "-m", "spectrum", "--name", "My game", "--autostart", "20", "-o", "a.tap");
    expect(typein("list", "a.tap", "--json").json().files).toMatchObject([{ name: "My game", autostartLine: 20 }]);
    expect(typein("tape", "hello.bas", "-m", "dragon", "--autostart", "20", "-o", "a.cas").status).toBe(2);
  });

  test("a model names its machine, and a choice that it lacks is refused with those that it has", () => {
    expect(typein("list", "hello.bas", "--model", "ntsc", "--json").json()).toMatchObject({
      machine: "vic20",
      model: "ntsc",
    });
    expect(typein("run", "hello.bas", "-m", "vic20", "--model", "32").stderr).toContain('no "32" model; use pal, ntsc');
    expect(typein("run", "hello.bas", "-m", "dragon", "--option", "ram=1").stderr).toMatch(
      /no option "ram"; it has model, .*joystick/,
    );
    expect(typein("run", "hello.bas", "-m", "dragon", "--disc", "blank").stderr).toContain("has no disc drive");
    expect(typein("help", "run").stdout).toMatch(/vic20 +expansion=none\|3k/);
  });
});

const DFS = outside("models/roms/dfs-1.2.rom");

describeWith([...romPaths("bbc"), DFS], "BBC discs in the command", () => {
  const [withDfs, withoutDfs] = [romFolder("dfs", [...romPaths("bbc"), DFS]), romFolder("plain", romPaths("bbc"))];
  const run = (...args) => typein("run", ...args, "--json");

  test("a disc boots, and with no DFS its one program goes by tape", () => {
    typein("tape", "hello.bas", "-m", "bbc", "-o", "boot.ssd");
    expect(run("boot.ssd", ...withDfs).json().printed).toContain("HELLO42");
    const byTape = run("boot.ssd", ...withoutDfs);
    expect([byTape.json().printed, byTape.stderr]).toEqual(["HELLO42\n", expect.stringContaining("loaded from tape")]);
  });

  test("a DFS ROM in the folder changes nothing for a tape", () => {
    expect(run("hello.bas", "-m", "bbc", ...withDfs).json()).toEqual(
      run("hello.bas", "-m", "bbc", ...withoutDfs).json(),
    );
  });

  test("what a program saves is written to a new image, and never to the one that was given", () => {
    write("saver.bas", '10 F=OPENOUT "NOTE":PRINT#F,"KEPT":CLOSE#F\n');
    expect(run("saver.bas", "-m", "bbc", "--disc", "blank", "--save-disc", "out.ssd", ...withDfs).status).toBe(0);
    expect(typein("list", "out.ssd").stderr).toContain('"NOTE"');
    const before = read("out.ssd");
    expect(run("saver.bas", "-m", "bbc", "--disc", "out.ssd", "--save-disc", "out.ssd", ...withDfs).stderr).toContain(
      "is the input",
    );
    expect(read("out.ssd")).toEqual(before);
    expect(run("saver.bas", "-m", "bbc", "--disc", "blank", ...withoutDfs).status).toBe(3);
  });

  test("a collection boots to a menu", () => {
    expect(typein("collection", "-m", "bbc", "--disc-format", "dsd", "-o", "all").status).toBe(0);
    expect(run("all/bbc.dsd", ...withDfs).json()).toMatchObject({
      stopped: "input",
      printed: expect.stringContaining("BASIL"),
    });
    expect(run("all/bbc.dsd", "--pick", "basil", ...withDfs).json().printed).toContain("1681");
    expect(run("all/bbc.dsd", ...withoutDfs).status).toBe(3);
  });
});

describeWith(romPaths("vic20"), "VIC-20 discs and cartridges in the command", () => {
  const roms = romFolder("vic", romPaths("vic20"));

  test("a disc of several programs asks which", () => {
    expect(typein("run", "two.d64", ...roms)).toMatchObject({ status: 2, stderr: expect.stringContaining("--pick") });
    expect(typein("run", "two.d64", "--pick", "TWO", ...roms).stdout).toContain("TWO 42");
  });

  test("a cartridge starts itself", () => {
    // LDA #42; STA $1000; and a JMP to itself
    const rom = new Uint8Array(0x2000);
    rom.set([0x09, 0xa0, 0x09, 0xa0, 0x41, 0x30, 0xc3, 0xc2, 0xcd, 0xa9, 42, 0x8d, 0x00, 0x10, 0x4c, 0x0e, 0xa0]);
    write("game.a0", rom);
    expect(typein("run", "game.a0", "--seconds", "0.1", "--peek", "0x1000:1", "--json", ...roms).json().peek).toBe(
      "2a",
    );
  });
});
