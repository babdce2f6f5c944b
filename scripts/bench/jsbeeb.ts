// jsbeeb as a peer. It is GPL, and installing it brings Electron with it, so it is unpacked into the user's cache.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { WARM_UP_SECONDS } from "./measure.ts";
import type { Peer, Trial } from "./peer.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";

export const JSBEEB_VERSION = "1.13.1";
export const JSBEEB_WIDTH = 1024;
const JSBEEB_HEIGHT = 768;
const CYCLES_PER_FRAME = 40_000;
const FRAMES_PER_SECOND = 50;
const BOOT_SECONDS = 2;
/** BASIC's PAGE, as a page number. */
const PAGE_NUMBER = 0x18;

/** As much of jsbeeb as is used. */
interface Modules {
  setNodeBasePath(path: string): void;
  Video: new (isMaster: boolean, pixels: Uint32Array, paint: () => void) => object;
  discFor(controller: object, name: string, image: Uint8Array): object;
  toSsdOrDsd(disc: object): Uint8Array;
  SoundChip: new (onBuffer: () => void) => { catchUp(): void };
  TestMachine: new (
    model: string,
    parts: object,
  ) => {
    processor: { execute(cycles: number): void; fdc: { loadDisc(drive: number, disc: object): void } };
    initialise(): Promise<void>;
    type(command: string): Promise<void>;
    readbyte(address: number): number;
    writebyte(address: number, value: number): void;
  };
}

export interface RunningJsbeeb {
  /** Draws every frame and makes sound. `onFrame` is shown each finished frame, JSBEEB_WIDTH pixels to a row. */
  run(seconds: number, onFrame?: (pixels: Uint32Array) => void): void;
}

function fetchJsbeeb(): string {
  const peers = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "typein", "peers");
  const folder = join(peers, `jsbeeb-${JSBEEB_VERSION}`);
  if (existsSync(folder)) return folder;
  mkdirSync(peers, { recursive: true });
  const work = mkdtempSync(join(peers, "unpacking-"));
  try {
    const options = { cwd: work, stdio: "pipe", shell: process.platform === "win32" } as const;
    execFileSync("npm", ["pack", `jsbeeb@${JSBEEB_VERSION}`], options);
    execFileSync("tar", ["xzf", `jsbeeb-${JSBEEB_VERSION}.tgz`], options);
    renameSync(join(work, "package"), folder);
  } finally {
    rmSync(work, { recursive: true });
  }
  return folder;
}

async function importJsbeeb(): Promise<Modules> {
  const folder = fetchJsbeeb();
  const files = [
    "src/utils.js",
    "src/video.js",
    "src/soundchip.js",
    "src/fdc.js",
    "src/disc.js",
    "tests/test-machine.js",
  ];
  const parts = files.map((file) => import(/* @vite-ignore */ pathToFileURL(join(folder, file)).href));
  const modules: Modules = Object.assign({}, ...(await Promise.all(parts)));
  modules.setNodeBasePath(folder);
  return modules;
}

/** Boots jsbeeb's Model B, with the ROMs that it brings, and RUNs a listing. */
export async function startJsbeeb(listing: string): Promise<RunningJsbeeb> {
  const { SoundChip, TestMachine, Video } = await importJsbeeb();
  const pixels = new Uint32Array(JSBEEB_WIDTH * JSBEEB_HEIGHT);
  let showFrame: ((pixels: Uint32Array) => void) | undefined;
  const video = new Video(false, pixels, () => showFrame?.(pixels));
  const soundChip = new SoundChip(() => undefined);
  const machine = new TestMachine("B", { video, soundChip });
  const run: RunningJsbeeb["run"] = (seconds, onFrame) => {
    showFrame = onFrame;
    for (let frame = 0; frame < seconds * FRAMES_PER_SECOND; frame++) {
      machine.processor.execute(CYCLES_PER_FRAME);
      soundChip.catchUp();
    }
  };

  // It announces each ROM on standard output, where the benchmark's results go.
  const { log } = console;
  console.log = () => undefined;
  await machine.initialise().finally(() => (console.log = log));
  run(BOOT_SECONDS);
  const page = machine.readbyte(PAGE_NUMBER) << 8;
  DIALECTS.bbc.tokenise(listing).forEach((byte, index) => machine.writebyte(page + index, byte));
  await machine.type("OLD");
  await machine.type("RUN");
  return { run };
}

/** Types commands at one of jsbeeb's models, each with its time to finish. Gives the disc and the RAM afterwards. */
export async function jsbeebWithDisc(
  model: string,
  image: NamedBytes,
  commands: readonly (readonly [command: string, seconds: number])[],
): Promise<{ disc: Uint8Array; ram: Uint8Array }> {
  const { discFor, TestMachine, toSsdOrDsd } = await importJsbeeb();
  const machine = new TestMachine(model, {});
  const { processor } = machine;
  const run = (seconds: number): void => {
    for (let frame = 0; frame < seconds * FRAMES_PER_SECOND; frame++) processor.execute(CYCLES_PER_FRAME);
  };
  await machine.initialise();
  const disc = discFor(processor.fdc, image.name, image.bytes.slice());
  processor.fdc.loadDisc(0, disc);
  run(BOOT_SECONDS);
  for (const [command, seconds] of commands) {
    await machine.type(command);
    run(seconds);
  }
  return {
    disc: toSsdOrDsd(disc),
    ram: Uint8Array.from({ length: 0x8000 }, (_, address) => machine.readbyte(address)),
  };
}

async function speed({ listing, seconds }: Trial): Promise<number> {
  const jsbeeb = await startJsbeeb(listing);
  jsbeeb.run(WARM_UP_SECONDS);
  const before = process.cpuUsage();
  jsbeeb.run(seconds);
  const { user, system } = process.cpuUsage(before);
  return seconds / ((user + system) / 1e6);
}

export const JSBEEB: Peer = { name: "jsbeeb", machines: ["bbc"], speed };
