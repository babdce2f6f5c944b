// Prints the figures in docs/tapes.md: node --import ./scripts/dev/register.js tests/tapes/cassette/measure-limits.ts
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync, deflateSync } from "node:zlib";
import { zipSync } from "fflate";
import { joinBytes } from "../../../tapes/common/bytes.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { readTape } from "../../../tapes/cassette/read-tape.ts";
import { writeFiles } from "../../../tapes/cassette/write-tape.ts";
import { cassette, PLAIN, wavFile } from "./cassette.ts";
import { ascii, codeFile, long, tzx, word } from "./examples.ts";

const MEGABYTE = 2 ** 20;
const STEREO = { ...PLAIN, rate: 44_100, gains: [0.5, 0.4], hiss: 0.05 };
const WAV_HEADER = wavFile(new Uint8Array()).length;

const games = (count: number) => Array(count).fill(codeFile(24_000));
const repeated = (bytes: Uint8Array, count: number) => joinBytes(Array(count).fill(bytes));

/** Each part lasts 27 seconds. */
function recording(parts: number) {
  const part = cassette(ENCODINGS.bbc.encode([codeFile(2200)]), STEREO).subarray(WAV_HEADER);
  return wavFile(repeated(part, parts), STEREO);
}

const GROWING = {
  "Spectrum .tap": (times: number) => writeFiles(games(times), "spectrum"),
  ".tzx": (times: number) => writeFiles(games(times), "spectrum", "tzx"),
  ".uef": (times: number) => gzipSync(writeFiles(games(times), "bbc")),
  "Commodore .tap": (times: number) => writeFiles(games(times), "vic20"),
  ".cas": (times: number) => writeFiles(games(times), "dragon"),
  ".csw": (times: number) => writeFiles(games(times), "bbc", "csw"),
  "stereo .wav": (times: number) => recording(10 * times),
};

const REFUSED = {
  "10 GB of zeros in gzip": () => repeated(gzipSync(new Uint8Array(MEGABYTE)), 10_240),
  "a zip of zips, 1 GB in all": () => {
    const inner = zipSync({ zeros: new Uint8Array(10 * MEGABYTE) });
    return zipSync(Object.fromEntries(Array.from({ length: 100 }, (_, index) => [index, inner])));
  },
  "a TZX that jumps back for ever": () => tzx([0x12, ...word(2168), ...word(8000)], [0x23, ...word(-1)]),
  "a TZX of 3.6 billion pulses": () => tzx([0x24, ...word(60_000)], [0x12, ...word(1), ...word(60_000)], [0x25]),
  "a CSW of 200 million pulses": () => {
    const header = [...ascii("Compressed Square Wave\x1a\x02\0"), ...long(44_100), ...long(0), 2, ...Array(18).fill(0)];
    return joinBytes([Uint8Array.from(header), deflateSync(new Uint8Array(200e6).fill(9))]);
  },
};

const CASES: Record<string, () => Uint8Array> = {
  ...Object.fromEntries(
    Object.entries(GROWING).flatMap(([name, make]) => [1, 10].map((times) => [`${name} x${times}`, () => make(times)])),
  ),
  ...REFUSED,
};

function measure(path: string) {
  const bytes = readFileSync(path);
  const [cpu, memory] = [process.cpuUsage(), process.memoryUsage.rss()];
  let outcome;
  try {
    const { files, tape, warnings } = readTape({ name: "file", bytes });
    const minutes = tape.pulses.reduce((sum, length) => sum + length, 0) / tape.rate / 60;
    outcome = `${files.length} files, ${minutes.toFixed(1)} minutes, ${warnings.length} warnings`;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    outcome = error.message;
  }
  const { user, system } = process.cpuUsage(cpu);
  const extra = Math.max(0, 1024 * process.resourceUsage().maxRSS - memory) / MEGABYTE;
  console.log(`${((user + system) / 1e6).toFixed(2)} s, ${extra.toFixed(0)} MB more; ${outcome}`);
}

/** Each file is made in one process and read in another, so that the peak of memory is the reading's alone. */
function measureAll() {
  const folder = mkdtempSync(join(tmpdir(), "typein-"));
  const path = join(folder, "file");
  const spawn = (...args: string[]) =>
    execFileSync(process.execPath, [...process.execArgv, import.meta.filename, ...args]);
  try {
    for (const name of Object.keys(CASES)) {
      spawn(path, name);
      console.log(`${name} (${(statSync(path).size / MEGABYTE).toFixed(2)} MB): ${spawn(path).toString().trim()}`);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const [path, toMake] = process.argv.slice(2);
if (path === undefined) measureAll();
else if (toMake === undefined) measure(path);
else writeFileSync(path, CASES[toMake]());
