import type { Repair } from "../../tapes/programs/program.ts";

/** "1:05". */
export function clockTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export function dateAndTime(milliseconds: number): string {
  return new Date(milliseconds).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** "1 line", "2,000 lines". */
export function count(number: number, thing: string): string {
  return `${number.toLocaleString("en-GB")} ${thing}${number === 1 ? "" : "s"}`;
}

export const REPAIR_NAMES: Record<Repair["kind"], string> = {
  slip: "Slip mended",
  rebuilt: "Rebuilt",
  fix: "Fault cured",
  quirk: "Left as printed",
};
