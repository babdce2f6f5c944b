// The Spectrum's ROMs, which Amstrad lets emulators include if they are unaltered. They are all that we take from the
// jsspeccy package, and only at build time.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

function readChecked(name: string, sha1: string): Uint8Array {
  // The built command never comes here, and starts sooner without this module.
  const { createHash } = process.getBuiltinModule("node:crypto");
  const path = createRequire(import.meta.url).resolve(`jsspeccy/static/roms/${name}`);
  const bytes = new Uint8Array(readFileSync(path));
  if (createHash("sha1").update(bytes).digest("hex") !== sha1) throw new Error(`${path} is not Sinclair's own ROM`);
  return bytes;
}

export function readSpectrumRom(): Uint8Array {
  return readChecked("48.rom", "5ea7c2b824672e914525d1d5c419d71b84a426a2");
}

/** The editor and then BASIC, as they lie in the machine's one chip. */
function readSpectrum128Rom(): Uint8Array {
  return Uint8Array.from([
    ...readChecked("128-0.rom", "4f4b11ec22326280bdb96e3baf9db4b4cb1d02c5"),
    ...readChecked("128-1.rom", "80080644289ed93d71a1103992a154cc9802b2fa"),
  ]);
}

/** By the names that they have beside the command and in the site. */
export const SUPPLIED_ROMS: Readonly<Record<string, () => Uint8Array>> = {
  "spectrum.rom": readSpectrumRom,
  "spectrum128.rom": readSpectrum128Rom,
};
