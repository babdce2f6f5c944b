// `npm run bench`: each machine beside its peers, turn and turn about, and then the page's budgets.
// `npm run bench -- spectrum models page debugger` measures only those, and `--beside DIR` compares with another built checkout
// in place of the peers. docs/performance.md gives the method.
import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { EVERY_MODEL } from "../../machines/spec.ts";
import { chooseRoms, missingRoms } from "../../roms-loader/choose.ts";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { heldRoms } from "../command/rom-store.ts";
import { chromiumSpeed } from "./chromium.ts";
import { benchDebugger } from "./debugger.ts";
import { jsbeebSpeed } from "./jsbeeb.ts";
import { mameSpeed, whyNoMame } from "./mame.ts";
import { median } from "./median.ts";
import { findChromium, NO_CHROMIUM } from "./page-browser.ts";
import { benchPage } from "./page.ts";
import { listingFor, type Workload, WORKLOADS } from "./workloads.ts";

interface Case {
  readonly machine: MachineId;
  readonly workload: Workload;
  readonly mode?: number;
}

/** Emulated seconds. The peers are slower, so they get fewer, for about as long on the wall. */
const OUR_SECONDS = 90;
const PEER_SECONDS = 20;
const MODES: Partial<Record<MachineId, number[]>> = { bbc: [7, 1] };
const BROWSER_PEERS: Partial<Record<MachineId, typeof jsbeebSpeed>> = { bbc: jsbeebSpeed };
const COMMAND = join(import.meta.dirname, "../../dist/typein.js");
const OUTSIDE = process.env.TYPEIN_OUTSIDE ?? join(homedir(), ".cache/typein/outside");
const ROMS = process.env.TYPEIN_ROMS ?? join(OUTSIDE, "roms");
const EVERY_ROM = process.env.TYPEIN_ROMS ?? OUTSIDE;
const FURTHER_MODELS = [
  ...EVERY_MODEL.filter(({ options }) => options.model !== undefined),
  { machine: "bbc", options: { disc: "dfs" } } as const,
];

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "3" }, beside: { type: "string" } },
  allowPositionals: true,
});
const isWanted = (name: string): boolean => positionals.length === 0 || positionals.includes(name);
const images = heldRoms({ roms: ROMS });
const launch = findChromium();
const noMame = whyNoMame();

function nodeSpeed({ machine, workload, mode }: Case, further: readonly string[] = [], command = COMMAND): number {
  const options = [
    "--machine",
    machine,
    "--workload",
    workload,
    "--seconds",
    `${OUR_SECONDS}`,
    "--roms",
    ROMS,
    "--json",
  ];
  if (mode !== undefined) options.push("--mode", `${mode}`);
  return JSON.parse(execFileSync(process.execPath, [command, "bench", ...options, ...further], { encoding: "utf8" }))
    .speed;
}

/** Two speeds taken turn and turn about, and the first over the second. */
function printComparison(title: string, measure: () => [number, number]): void {
  const rounds = Array.from({ length: Number(values.rounds) }, measure);
  const ratio = median(rounds.map(([one, other]) => one / other)).toFixed(2);
  printRow(title, [cellFor(rounds.map(([one]) => one)), cellFor(rounds.map(([, other]) => other)), ratio]);
}

function titleOf({ machine, workload, mode }: Case): string {
  return `${machine} ${mode === undefined ? workload : `mode ${mode}`}`;
}

async function measureOnce(trial: Case): Promise<Record<"node" | "mame" | "chromium" | "jsbeeb", number>> {
  const { machine, workload, mode } = trial;
  const listing = listingFor(machine, workload, mode);
  return {
    node: nodeSpeed(trial),
    mame: noMame ? NaN : mameSpeed(machine, listing, PEER_SECONDS),
    jsbeeb: (await BROWSER_PEERS[machine]?.(listing, PEER_SECONDS)) ?? NaN,
    chromium: launch
      ? await chromiumSpeed(launch, machine, chooseRoms(images, machine).roms, listing, OUR_SECONDS)
      : NaN,
  };
}

function cellFor(speeds: number[]): string {
  const middle = median(speeds);
  return Number.isNaN(middle) ? "-" : middle.toFixed(1);
}

function printRow(title: string, cells: string[]): void {
  console.log(title.padEnd(24) + cells.map((cell) => cell.padStart(13)).join(""));
}

const cases = MACHINE_IDS.filter(isWanted).flatMap((machine): Case[] => {
  if (missingRoms(images, machine).length > 0) {
    console.log(`The ${MACHINE_NAMES[machine]} is left out: its ROMs are not in ${ROMS}.`);
    return [];
  }
  const standard = (MODES[machine] ?? [undefined]).map((mode): Case => ({ machine, workload: "standard", mode }));
  return [...standard, { machine, workload: "graphics" }];
});

if (values.beside !== undefined) {
  const other = join(values.beside, "dist/typein.js");
  printRow("", ["this build", "the other", "ratio"]);
  for (const trial of cases.splice(0))
    printComparison(titleOf(trial), () => [nodeSpeed(trial), nodeSpeed(trial, [], other)]);
}
if (cases.length > 0) {
  if (noMame) console.log(`MAME is left out: ${noMame}.`);
  if (!launch) console.log(`Chromium is left out: ${NO_CHROMIUM}.`);
  console.log(`Multiples of real time, and Node's over each peer's: medians of ${values.rounds} rounds.`);
  printRow("", ["Node", "Chromium", "MAME", "jsbeeb", "over MAME", "over jsbeeb"]);
}
for (const trial of cases) {
  const rounds = [];
  while (rounds.length < Number(values.rounds)) rounds.push(await measureOnce(trial));
  const columns = rounds.map(({ node, chromium, mame, jsbeeb }) => [
    node,
    chromium,
    mame,
    jsbeeb,
    node / mame,
    node / jsbeeb,
  ]);
  printRow(
    titleOf(trial),
    columns[0].map((_, column) => cellFor(columns.map((row) => row[column]))),
  );
}

if (isWanted("models")) {
  const held = heldRoms({ roms: EVERY_ROM });
  printRow("\nFurther models", ["Node", "its family", "ratio"]);
  for (const config of FURTHER_MODELS) {
    const choices = Object.entries(config.options).map(([name, value]) => `${name}=${value}`);
    const further = ["--roms", EVERY_ROM, ...choices.flatMap((choice) => ["--option", choice])];
    if (missingRoms(held, config).length > 0) console.log(`${choices} is left out: its ROMs are not in ${EVERY_ROM}.`);
    else {
      for (const workload of WORKLOADS) {
        const trial = { machine: config.machine, workload };
        printComparison(`${choices} ${workload}`, () => [nodeSpeed(trial, further), nodeSpeed(trial)]);
      }
    }
  }
}

if (isWanted("page")) {
  console.log(launch ? "\nThe page's budgets" : `The page is left out: ${NO_CHROMIUM}.`);
  if (launch) await benchPage(launch, images);
}

if (isWanted("debugger")) {
  console.log("\nThe debugger's budgets");
  await benchDebugger(launch, heldRoms({ roms: EVERY_ROM }));
}
