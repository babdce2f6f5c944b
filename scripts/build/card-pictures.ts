// Runs each of our programs on the Spectrum, whose ROM we have, and writes the picture for its card to a folder.
// A picture is kept from build to build for as long as its program is the same.
import { encode } from "fast-png";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { closeUp } from "../../machines/io/close-up.ts";
import { createMachine } from "../../machines/models.ts";
import { Operator } from "../../machines/operator/operator.ts";
import { recognise } from "../../roms-loader/recognise.ts";
import { LIBRARY } from "../../tapes/programs/library/library.ts";
import { prepareProgram } from "../../tapes/programs/prepare.ts";
import { readSpectrumRom } from "./spectrum-rom.ts";

const DEMONSTRATION_SECONDS = 8;
const DRAWING_SECONDS = 0.05;
/** The browser blurs a picture that it has to enlarge. */
const SCALE = 2;

function screenshot(program: Uint8Array, keys: string): Uint8Array {
  const operator = new Operator(createMachine("spectrum", { system: recognise(readSpectrumRom())[0] }));
  const { display, speaker } = operator.machine;
  display.enabled = speaker.enabled = false;
  operator.install(program).run();
  operator.enter("RUN").type(keys).run(DEMONSTRATION_SECONDS);
  display.enabled = true;
  operator.advance(DRAWING_SECONDS);

  const [left, top, columns, rows] = closeUp(display).map(Math.floor);
  const [width, height] = [columns * SCALE, rows * SCALE];
  const pixels = Int32Array.from({ length: width * height }, (_, at) => {
    const [x, y] = [left + Math.floor((at % width) / SCALE), top + Math.floor(at / width / SCALE)];
    return display.picture[y * display.shape.width + x];
  });
  return encode({ width, height, data: new Uint8Array(pixels.buffer) }, { zlib: { level: 9 } });
}

const [folder] = process.argv.slice(2);
const paths: Record<string, string> = {};
mkdirSync(folder, { recursive: true });
for (const { id, demoKeys = "", listingFor } of LIBRARY.programs) {
  const { data } = prepareProgram(listingFor("spectrum"), "spectrum").file;
  const hash = createHash("sha1")
    .update(readFileSync(import.meta.filename))
    .update(data)
    .update(demoKeys);
  const path = (paths[id] = join(folder, `${hash.digest("hex")}.png`));
  if (!existsSync(path)) writeFileSync(path, screenshot(data, demoKeys));
}
console.log(JSON.stringify(paths));
