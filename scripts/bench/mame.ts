import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Machine } from "../../machines/machine.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { MACHINE_IDS, type MachineId } from "../../tapes/common/machine-id.ts";
import { WARM_UP_SECONDS } from "./measure.ts";
import { atPrompt, findProgram, HEADLESS, inTemporaryFolder, type Peer, type Trial } from "./peer.ts";

interface Driver {
  /** Its name, and the options that take out the disc drives. */
  readonly command: readonly string[];
  /** MAME's name for each ROM, and what makes it up: one of ours by role, or a number of blank bytes. */
  readonly roms: Readonly<Record<string, readonly (string | number)[]>>;
  /** What is typed to start the program. */
  readonly run: string;
}

const DRIVERS: Readonly<Record<MachineId, Driver>> = {
  spectrum: { command: ["spectrum"], roms: { "spectrum.rom": ["system"] }, run: "r" },
  bbc: {
    command: ["bbcb", "-fdc", ""],
    roms: { "os12.rom": ["os"], "basic2.rom": ["basic"], "phroma.bin": [0x4000], saa5050: [960] },
    run: "RUN",
  },
  electron: { command: ["electron", "-exp", ""], roms: { "os_basic.ic2": ["basic", "os"] }, run: "RUN" },
  vic20: {
    command: ["vic20p", "-iec8", ""],
    roms: { "901486-07.ue12": ["kernal"], "901486-01.ue11": ["basic"], "901460-03.ud7": ["chargen"] },
    run: "RUN",
  },
  dragon: { command: ["dragon32", "-ext", ""], roms: { "d32.rom": ["system"] }, run: "RUN" },
};

const OPTIONS = `-noreadconfig -video none -sound none -nothrottle -skip_gameinfo -noplugins -numprocessors 1 -rompath .
  -seconds_to_run 600 -autoboot_delay 0 -autoboot_script bench.lua`.split(/\s+/);
const BOOT_SECONDS = 4;
/** Each machine has its program and its variables below this. */
const PROGRAM_END = 0x8000;

const program = findProgram([process.env.TYPEIN_MAME ?? "mame", "/usr/games/mame"], "-version");

const memoryOf = (machine: Machine): number[] => Array.from({ length: PROGRAM_END }, (_, at) => machine.peek(at));

function scriptFor(pokes: readonly string[], run: string, seconds: number): string {
  return `
local machine = manager.machine
local memory = (machine.devices[":maincpu"] or machine.devices[":ue10"]).spaces["program"]
local function wait(seconds)
  local deadline = machine.time:as_double() + seconds
  while machine.time:as_double() < deadline do coroutine.yield() end
end
local function save(name, text) io.open(name, "wb"):write(text):close() end
emu.register_frame_done(coroutine.wrap(function()
  wait(${BOOT_SECONDS})
  ${pokes.join("\n")}
  machine.natkeyboard:post("${run}\\r")
  wait(${WARM_UP_SECONDS - BOOT_SECONDS})
  local started = os.clock()
  wait(${seconds})
  save("seconds", os.clock() - started)
  save("memory", memory:read_range(0, ${PROGRAM_END - 1}, 8))
  machine:exit()
  while true do coroutine.yield() end
end))`;
}

/** The program goes in as the changes that it makes to our own machine's memory. */
function speed(trial: Trial): number {
  const { command, roms, run } = DRIVERS[trial.machine];
  const { machine } = atPrompt(trial);
  const before = memoryOf(machine);
  machine.basic.install(DIALECTS[trial.machine].tokenise(trial.listing));
  const pokes = memoryOf(machine).flatMap((byte, at) =>
    byte === before[at] ? [] : [`memory:write_u8(${at}, ${byte})`],
  );
  return inTemporaryFolder((folder) => {
    mkdirSync(join(folder, command[0]));
    for (const [name, parts] of Object.entries(roms)) {
      const images = parts.map((part) => (typeof part === "number" ? new Uint8Array(part) : trial.roms[part].bytes));
      writeFileSync(join(folder, command[0], name), Buffer.concat(images));
    }
    writeFileSync(join(folder, "bench.lua"), scriptFor(pokes, run, trial.seconds));
    // MAME 0.251 can crash as it exits, so its status says nothing.
    const { stdout, stderr } = spawnSync(program ?? "mame", [...command, ...OPTIONS], { cwd: folder, env: HEADLESS });
    if (!existsSync(join(folder, "memory"))) throw new Error(`MAME stopped: ${stdout}${stderr}`);
    readFileSync(join(folder, "memory")).forEach((byte, at) => machine.poke(at, byte));
    const hasRun = machine.basic.variables().length > 0 || machine.basic.currentLine() !== undefined;
    if (!hasRun) throw new Error(`MAME did not run the program on its ${command[0]}`);
    return trial.seconds / Number(readFileSync(join(folder, "seconds"), "utf8"));
  });
}

export const MAME: Peer = { name: "MAME", machines: MACHINE_IDS, lacks: program ? undefined : "mame", speed };
