import { hasText } from "../../common/bytes.ts";
import { isWav } from "../../common/wav-signature.ts";
import { describeForeignFile } from "../../identify/foreign-files.ts";
import { MACHINE_IDS } from "../../common/machine-id.ts";
import { isCas, readCas } from "./cas-read.ts";
import { writeCas } from "./cas-write.ts";
import { couldBeMachineCode, PRG, T64 } from "./commodore-programs.ts";
import { COMMODORE_TAP } from "./commodore-tap.ts";
import { CSW } from "./csw.ts";
import type { TapeFormat } from "./format.ts";
import { SPECTRUM_TAP } from "./spectrum-tap.ts";
import { TZX_SIGNATURE } from "./tzx-blocks.ts";
import { readTzx } from "./tzx-read.ts";
import { writeTzx } from "./tzx-write.ts";
import { UEF_SIGNATURE } from "./uef-chunks.ts";
import { readUef } from "./uef-read.ts";
import { writeUef } from "./uef-write.ts";
import { readWav } from "./wav-read.ts";
import { writeWav } from "./wav-write.ts";

const TZX: TapeFormat = {
  name: "TZX",
  extension: "tzx",
  machines: ["spectrum"],
  recognises: (bytes) => hasText(bytes, TZX_SIGNATURE),
  read: readTzx,
  write: writeTzx,
};

const WAV: TapeFormat = {
  name: "WAV",
  extension: "wav",
  machines: MACHINE_IDS,
  isRecording: true,
  recognises: isWav,
  read: readWav,
  write: writeWav,
};

const CAS: TapeFormat = {
  name: "CAS",
  extension: "cas",
  machines: ["dragon"],
  recognises: isCas,
  read: readCas,
  write: writeCas,
};

const UEF: TapeFormat = {
  name: "UEF",
  extension: "uef",
  machines: ["bbc", "electron"],
  recognises: (bytes) => hasText(bytes, UEF_SIGNATURE),
  read: readUef,
  write: writeUef,
};

/** In the order in which they are offered: a machine's own format is the first that is for it. */
export const FORMATS: readonly TapeFormat[] = [SPECTRUM_TAP, TZX, UEF, COMMODORE_TAP, PRG, T64, CAS, CSW, WAV];

/** These have no signature and are recognised by their shape, so they are tried last, the surest first. */
const UNSIGNED = [SPECTRUM_TAP, CAS, PRG];

/** Content decides. Only machine code in a .prg file has nothing to show for itself but the file's name. */
export function formatOf(bytes: Uint8Array, name = ""): TapeFormat | undefined {
  const signed = FORMATS.filter((format) => !UNSIGNED.includes(format));
  const format = [...signed, ...UNSIGNED].find(({ recognises }) => recognises(bytes));
  if (format !== undefined || !/\.prg$/i.test(name)) return format;
  return couldBeMachineCode(bytes) && describeForeignFile(bytes) === undefined ? PRG : undefined;
}
