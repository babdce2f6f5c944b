import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeSnapshot } from "../../machines/snapshots/files.ts";
import { takeSnapshot } from "../../machines/snapshots/snapshot.ts";
import { TIMING_48K } from "../../machines/spectrum/timing.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { WARM_UP_SECONDS } from "./measure.ts";
import { atPrompt, findProgram, HEADLESS, inTemporaryFolder, type Peer, timeCommand, type Trial } from "./peer.ts";

const OPTIONS = "--no-sound --speed 10000000 --rate 1 --no-confirm-actions --no-rzx-autosaves".split(" ");
const RZX_HEADER = 10;
const RZX_INPUT_BLOCK = 0x80;

const program = findProgram(["fuse-sdl"], "--version");

/** After its header, an RZX file is blocks: each an id, a length and, in a block of input, a count of frames. */
function framesIn(rzx: Buffer): number {
  let frames = 0;
  for (let at = RZX_HEADER; at < rzx.length; at += rzx.readUInt32LE(at + 1)) {
    if (rzx[at] === RZX_INPUT_BLOCK) frames += rzx.readUInt32LE(at + 5);
  }
  return frames;
}

/**
 * Fuse can be stopped at an emulated time only by a breakpoint, which slows it. So it is stopped by the wall clock,
 * and a recording of its input says how far it got. A short run is taken from a longer one, as its warming up.
 */
function speed(trial: Trial): number {
  const operator = atPrompt(trial).install(DIALECTS.spectrum.tokenise(trial.listing)).enter("RUN");
  operator.advance(2);
  return inTemporaryFolder((folder) => {
    const [snapshot, recording] = [join(folder, "running.z80"), join(folder, "input.rzx")];
    writeFileSync(snapshot, writeSnapshot(takeSnapshot(operator), { format: "z80" }));
    writeFileSync(join(folder, "48.rom"), trial.roms.system.bytes);
    const fuse = [
      program ?? "fuse-sdl",
      ...OPTIONS,
      "--rom-48",
      join(folder, "48.rom"),
      "--record",
      recording,
      snapshot,
    ];
    let wallSeconds = 0.25;
    const runFor = (least: number): { seconds: number; cpuSeconds: number } => {
      const timeout = ["timeout", "--preserve-status", `${(wallSeconds *= 2)}`];
      const { cpuSeconds } = timeCommand([...timeout, ...fuse], { ...HEADLESS, HOME: folder });
      const seconds = (framesIn(readFileSync(recording)) * TIMING_48K.frameTicks) / TIMING_48K.ticksPerSecond;
      return seconds >= least ? { seconds, cpuSeconds } : runFor(least);
    };
    const short = runFor(WARM_UP_SECONDS);
    wallSeconds *= 2;
    const long = runFor(short.seconds + trial.seconds);
    return (long.seconds - short.seconds) / (long.cpuSeconds - short.cpuSeconds);
  });
}

export const FUSE: Peer = { name: "Fuse", machines: ["spectrum"], lacks: program ? undefined : "fuse-sdl", speed };
