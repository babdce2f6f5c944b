// What has to be typed before a file will fit.
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { PROGRAM_START } from "./rom-map.ts";

/** The room for a program beside the four graphics pages that are set aside at power-on. */
const USUAL_ROOM = 0x60f0;
const GRAPHICS_PAGE = 0x600;
const RAM_END = 0x8000;
/** What a Dragon 64 gains by moving BASIC out of the way. */
const MORE_IN_64K_MODE = 0x3ff0;
/** The stack and the strings take the top of RAM, until CLEAR moves them. */
const STACK_SIZE = 0x200;
/** CLEAR needs the graphics pages, the strings and a stack below its address. */
const LOWEST_CLEAR = 0x2000;

export const ENTER_64K_MODE = "EXEC 48000";

export function needs64KMode({ kind, loadAddress = 0, data }: TapeFile): boolean {
  if (kind === "basic") return data.length > USUAL_ROOM + 4 * GRAPHICS_PAGE;
  return kind === "code" && loadAddress >= RAM_END && loadAddress + data.length <= RAM_END + MORE_IN_64K_MODE;
}

export function commandsToMakeRoom(file: TapeFile, in64KMode: boolean): string[] {
  const more = in64KMode ? MORE_IN_64K_MODE : 0;
  if (file.kind === "code") return roomForCode(file, RAM_END + more);
  return file.kind === "basic" ? roomForProgram(file.data.length - more) : [];
}

/** PCLEAR cannot give up the last graphics page, so that takes moving the program's start by hand. */
function roomForProgram(length: number): string[] {
  if (length <= USUAL_ROOM) return [];
  if (length <= USUAL_ROOM + 3 * GRAPHICS_PAGE) return ["PCLEAR 1"];
  return [`POKE ${PROGRAM_START},${GRAPHICS_PAGE >> 8}:POKE ${GRAPHICS_PAGE},0:NEW`];
}

function roomForCode({ loadAddress = 0, data }: TapeFile, ramEnd: number): string[] {
  const coversStack = loadAddress < ramEnd && loadAddress + data.length > ramEnd - STACK_SIZE;
  return coversStack && loadAddress >= LOWEST_CLEAR ? [`CLEAR 200,${loadAddress - 1}`] : [];
}
