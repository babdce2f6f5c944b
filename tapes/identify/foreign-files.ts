import { hasText } from "../common/bytes.ts";

type Test = (bytes: Uint8Array) => boolean;

const signed =
  (signature: string, offset = 0): Test =>
  (bytes) =>
    hasText(bytes, signature, offset);
const sized =
  (...lengths: number[]): Test =>
  (bytes) =>
    lengths.includes(bytes.length);

/** Each is named by a phrase that follows "this is". Signatures come before shapes, which are less sure. */
const FOREIGN_FILES: readonly (readonly [Test, string])[] = [
  [signed("C64 CARTRIDGE"), "a Commodore 64 cartridge"],
  [signed("C64File\0"), "a Commodore 64 program in a PC64 wrapper"],
  [signed("GCR-1541"), "a Commodore disc"],
  [signed("VICE Snapshot File"), "a snapshot from the VICE emulator"],
  [signed("MV - CPC"), "a Spectrum +3 or Amstrad CPC disc"],
  [signed("EXTENDED CPC DSK"), "a Spectrum +3 or Amstrad CPC disc"],
  [signed("MV - SNA"), "an Amstrad CPC snapshot"],
  [signed("SINCLAIR"), "a Spectrum TR-DOS disc"],
  [signed("PLUS3DOS"), "a file from a Spectrum +3 disc"],
  [signed("RZX!"), "a recording of a Spectrum game being played (RZX)"],
  [signed("PZXT"), "a Spectrum tape in PZX format"],
  [signed("HXCPICFE"), "a disc"],
  [signed("HXCHFEV3"), "a disc"],
  [signed("dk\x0c\0"), "a Dragon disc"],
  [signed("XRoar snapshot"), "a snapshot from the XRoar emulator"],
  [signed("BEMSNAP"), "a snapshot from the B-em emulator"],
  [signed("\x1f\xa6\xde\xba\xcc\x13\x7d\x74"), "an MSX tape"],
  [signed("FUJI"), "an Atari tape"],
  [signed("\x16\x16\x16"), "an Oric tape"],
  [signed("NES\x1a"), "a Nintendo cartridge"],
  [signed("fLaC"), "a FLAC recording (convert it to WAV)"],
  [signed("OggS"), "an Ogg recording (convert it to WAV)"],
  [signed("ID3"), "an MP3 recording (convert it to WAV)"],
  [signed("\xff\xfb"), "an MP3 recording (convert it to WAV)"],
  [signed("ftypM4A", 4), "an M4A recording (convert it to WAV)"],
  [signed("AIFF", 8), "an AIFF recording (convert it to WAV)"],
  [signed("Creative Voice File"), "a VOC recording (convert it to WAV)"],
  [signed("7z\xbc\xaf"), "a 7-Zip archive (unpack it first)"],
  [signed("Rar!\x1a"), "a RAR archive (unpack it first)"],
  [signed("\xfd7zXZ"), "an xz archive (unpack it first)"],
  [signed("1AY&SY", 4), "a bzip2 archive (unpack it first)"],
  [signed("ustar", 257), "a tar archive (unpack it first)"],
  [signed("%PDF-"), "a PDF document"],
  [signed("\x89PNG"), "a picture"],
  [signed("\xff\xd8\xff"), "a picture"],
  [signed("WEBPVP8", 8), "a WebP picture (save it as PNG or JPEG)"],
  [signed("ftypheic", 4), "a HEIC picture (save it as JPEG)"],
  [signed("GIF8"), "a GIF picture (save it as PNG)"],
  [signed("II*\0\x08\0\0\0"), "a TIFF picture (save it as PNG)"],
  [signed("\xc3\xc2\xcd80", 4), "a Commodore 64 cartridge"],
  [signed("Hugo", 0x201), "a BBC Micro or Electron ADFS disc"],
  [isSidewaysRom, "a BBC Micro or Electron ROM cartridge"],
  [isDfsDisc, "a BBC Micro disc"],
  [isZx81Program, "a ZX81 program"],
  [sized(174_848, 175_531, 196_608, 349_696), "a Commodore disc"],
  [sized(161_280), "a Tandy CoCo disc"],
  [sized(184_320, 368_640), "a Dragon disc"],
  [sized(137_922, 137_923), "a Spectrum Microdrive cartridge"],
  [sized(655_360, 819_200), "a disc"],
];

/** What a file is, if it is something that people may take for a tape: "a BBC Micro disc". */
export function describeForeignFile(bytes: Uint8Array): string | undefined {
  return FOREIGN_FILES.find(([test]) => test(bytes))?.[1];
}

/** Byte 7 points to a copyright notice. */
export function isSidewaysRom(bytes: Uint8Array): boolean {
  return bytes.length <= 0x4000 && hasText(bytes, "\0(C)", bytes[7]);
}

/** The catalogue has eight bytes for each file in each of two sectors, and says how many sectors the disc has. */
function isDfsDisc(bytes: Uint8Array): boolean {
  const catalogueLength = bytes[0x105];
  const sectors = ((bytes[0x106] & 3) << 8) | bytes[0x107];
  if (bytes.length < 0x200 || catalogueLength % 8 !== 0 || (sectors !== 400 && sectors !== 800)) return false;
  return bytes.subarray(8, 8 + catalogueLength).every((code) => (code & 0x7f) >= 0x20);
}

/** It is memory from the system variables on. They say where the screen starts, with a HALT, and where it all ends. */
function isZx81Program(bytes: Uint8Array): boolean {
  const [FIRST_ADDRESS, D_FILE, E_LINE, HALT] = [0x4009, 0x400c, 0x4014, 0x76];
  const offsetIn = (variable: number): number =>
    (bytes[variable - FIRST_ADDRESS] | (bytes[variable - FIRST_ADDRESS + 1] << 8)) - FIRST_ADDRESS;
  return bytes[0] === 0 && bytes[offsetIn(D_FILE)] === HALT && Math.abs(offsetIn(E_LINE) - bytes.length) < 256;
}
