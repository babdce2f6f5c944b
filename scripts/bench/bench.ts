// `npm run bench`: each machine beside its peers, then its further models, then loading. docs/performance.md gives the
// method and the options.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Argument, Command, InvalidArgumentError } from "commander";
import { EVERY_MODEL } from "../../machines/spec.ts";
import { chooseRoms, missingRoms } from "../../roms-loader/choose.ts";
import type { MachineConfig } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { heldRoms } from "../command/rom-store.ts";
import { OUTSIDE } from "../dev/outside-folders.ts";
import { chromiumSpeed } from "./chromium.ts";
import { benchDebugger } from "./debugger.ts";
import { FUSE } from "./fuse.ts";
import { JSBEEB } from "./jsbeeb.ts";
import { LOADS, timeLoad } from "./loading.ts";
import { MAME } from "./mame.ts";
import { median } from "./median.ts";
import { ownPeer } from "./own-peer.ts";
import { findChromium, NO_CHROMIUM } from "./page-browser.ts";
import { benchPage } from "./page.ts";
import type { Peer } from "./peer.ts";
import { listingFor, type Workload, WORKLOADS } from "./workloads.ts";

interface Case {
  readonly machine: MachineId;
  readonly workload: Workload;
  readonly mode?: number;
}

/** Emulated seconds. Most peers are slower, so they get fewer, for longer on the wall. */
const OUR_SECONDS = 90;
const PEER_SECONDS = 15;
const MODES: Partial<Record<MachineId, number[]>> = { bbc: [7, 1] };
const THIS_BUILD = join(import.meta.dirname, "../..");
const ROMS = process.env.TYPEIN_ROMS ?? join(OUTSIDE, "roms");
const EVERY_ROM = process.env.TYPEIN_ROMS ?? OUTSIDE;
const FURTHER_MODELS: readonly MachineConfig[] = [
  ...EVERY_MODEL.filter(({ options }) => options.model !== undefined),
  { machine: "bbc", options: { disc: "dfs" } },
];
const USUAL_PARTS = ["speed", "models", "loading"];
const PARTS = [...USUAL_PARTS, "page", "debugger"];

function parseRounds(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 up.");
  return Number(text);
}

const command = new Command("npm run bench --")
  .addArgument(new Argument("[only...]", "machines and parts").choices([...MACHINE_IDS, ...PARTS]))
  .option("--rounds <n>", "each figure is the median of this many", parseRounds, 3)
  .option("--beside <dir>", "compare with another built checkout, in place of the peers")
  .option("--peer <name:machine:command...>", "add an emulator of your own")
  .parse();
const { rounds, beside, peer = [] } = command.opts<{ rounds: number; beside?: string; peer?: string[] }>();
const images = heldRoms({ roms: ROMS });
const launch = findChromium();

/** Those that were asked for, or else the usual ones. */
function chosenFrom<Name extends string>(names: readonly Name[], usual = names): readonly Name[] {
  const chosen = names.filter((name) => command.args.includes(name));
  return chosen.length > 0 ? chosen : usual;
}

function typein(checkout: string, subcommand: string, roms = ROMS): string[] {
  return [process.execPath, join(checkout, "dist/typein.js"), subcommand, "--roms", roms];
}

function nodeSpeed({ machine, workload, mode }: Case, [program, ...start] = typein(THIS_BUILD, "bench")): number {
  const options = ["--machine", machine, "--workload", workload, "--seconds", `${OUR_SECONDS}`, "--json"];
  if (mode !== undefined) options.push("--mode", `${mode}`);
  return JSON.parse(execFileSync(program, [...start, ...options], { encoding: "utf8" })).speed;
}

/** Takes each measurement in turn, round after round. Gives the rounds of each. */
async function inRounds<Result>(measures: readonly (() => Result | Promise<Result>)[]): Promise<Result[][]> {
  const results = measures.map((): Result[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measures.entries()) results[index].push(await measure());
  }
  return results;
}

const middle = (figures: number[], decimals = 1): string => median(figures).toFixed(decimals);
const ratio = (ones: number[], others: number[]): string =>
  middle(
    ones.map((one, round) => one / others[round]),
    2,
  );
const printRow = (title: string, cells: string[]): void => console.log(title.padEnd(28) + cells.join("   "));

function installedPeers(): Peer[] {
  if (!launch) console.log(`Chromium is left out: ${NO_CHROMIUM}.`);
  return [MAME, FUSE, JSBEEB, ...peer.map(ownPeer)].filter(({ name, lacks }) => {
    if (lacks !== undefined) console.log(`${name} is left out: ${lacks} is not installed.`);
    return lacks === undefined;
  });
}

async function benchSpeed(machines: readonly MachineId[]): Promise<void> {
  const peers = beside === undefined ? installedPeers() : [];
  console.log("\nMultiples of real time. In brackets is Node's speed over the other's in the same round.");
  for (const machine of machines) {
    const standard = (MODES[machine] ?? [undefined]).map((mode): Case => ({ machine, workload: "standard", mode }));
    for (const one of [...standard, { machine, workload: "graphics" } satisfies Case]) {
      const { roms } = chooseRoms(images, machine);
      const listing = listingFor(machine, one.workload, one.mode);
      const others = new Map<string, () => number | Promise<number>>();
      if (beside !== undefined) others.set("the other build", () => nodeSpeed(one, typein(beside, "bench")));
      else if (launch) others.set("Chromium", () => chromiumSpeed(launch, machine, roms, listing, OUR_SECONDS));
      for (const { name, speed } of peers.filter((other) => other.machines.includes(machine))) {
        others.set(name, () => speed({ machine, roms, listing, seconds: PEER_SECONDS }));
      }
      const [ours, ...theirs] = await inRounds([() => nodeSpeed(one), ...others.values()]);
      const cells = [...others.keys()].map((name, at) => `${name} ${middle(theirs[at])} (${ratio(ours, theirs[at])})`);
      const title = `${machine} ${one.workload}${one.mode === undefined ? "" : `, mode ${one.mode}`}`;
      printRow(title, [`Node ${middle(ours)}`, ...cells]);
    }
  }
}

async function benchModels(machines: readonly MachineId[]): Promise<void> {
  const held = heldRoms({ roms: EVERY_ROM });
  const choicesOf = ({ options }: MachineConfig): string[] => Object.entries(options).map((pair) => pair.join("="));
  console.log("\nFurther models, in Node. In brackets is the speed over that of the family's usual model.");
  for (const machine of machines) {
    const models = FURTHER_MODELS.filter((config) => config.machine === machine).filter((config) => {
      const isComplete = missingRoms(held, config).length === 0;
      if (!isComplete) console.log(`${machine} ${choicesOf(config)} is left out: its ROMs are not in ${EVERY_ROM}.`);
      return isComplete;
    });
    for (const workload of models.length > 0 ? WORKLOADS : []) {
      const measures = models.map(choicesOf).map((choices) => {
        const start = [...typein(THIS_BUILD, "bench", EVERY_ROM), ...choices.flatMap((one) => ["--option", one])];
        return () => nodeSpeed({ machine, workload }, start);
      });
      const [family, ...speeds] = await inRounds([() => nodeSpeed({ machine, workload }), ...measures]);
      const cells = speeds.map((own, at) => `${choicesOf(models[at])} ${middle(own)} (${ratio(own, family)})`);
      printRow(`${machine} ${workload}`, cells);
    }
  }
}

async function benchLoading(machines: readonly MachineId[]): Promise<void> {
  console.log("\nSeconds for the whole command to load a listing of remarks from tape.");
  const checkouts = [THIS_BUILD, ...(beside === undefined ? [] : [beside])];
  for (const load of LOADS.filter(({ machine }) => machines.includes(machine))) {
    const times = await inRounds(checkouts.map((checkout) => () => timeLoad(typein(checkout, "run"), load)));
    const cycles = new Set(times.flat().map((time) => time.cycles));
    for (const [clock, key] of [
      ["wall", "seconds"],
      ["CPU", "cpuSeconds"],
    ] as const) {
      const [ours, theirs] = times.map((build) => build.map((time) => time[key]));
      const other = theirs ? [`the other build ${middle(theirs, 2)} (${ratio(theirs, ours)})`] : [];
      const emulated = `${[...cycles].join(" against ")} cycles`;
      printRow(`${load.machine} ${load.kilobytes} KB, ${clock}`, [`Node ${middle(ours, 2)}`, ...other, emulated]);
    }
  }
}

const parts = chosenFrom(PARTS, beside === undefined ? USUAL_PARTS : ["speed", "loading"]);
const machines = chosenFrom(MACHINE_IDS).filter((machine) => {
  const isComplete = missingRoms(images, machine).length === 0;
  if (!isComplete) console.log(`The ${MACHINE_NAMES[machine]} is left out: its ROMs are not in ${ROMS}.`);
  return isComplete;
});
try {
  if (parts.includes("speed")) await benchSpeed(machines);
  if (parts.includes("models")) await benchModels(machines);
  if (parts.includes("loading")) await benchLoading(machines);
  if (parts.includes("page")) {
    console.log(launch ? "\nThe page's budgets" : `The page is left out: ${NO_CHROMIUM}.`);
    if (launch) await benchPage(launch, images);
  }
  if (parts.includes("debugger")) {
    console.log("\nThe debugger's budgets");
    await benchDebugger(launch, heldRoms({ roms: EVERY_ROM }));
  }
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  command.error(error.message);
}
