import type { BasicError } from "../../machines/operator/basic-rom.ts";
import { printable } from "../../tapes/common/safe-name.ts";

export const EXIT = { basicError: 1, unusable: 2, missingRoms: 3 } as const;

/** Names from tapes and archives pass through here, so no line can hold a terminal's control codes. */
function clean(text: string): string {
  return text.split("\n").map(printable).join("\n");
}

/** A result, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${clean(text)}\n`);
}

export function printJson(value: unknown): void {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(`${JSON.stringify(value, undefined, 2).replace(/[\u007f-\u009f]/g, escape)}\n`);
}

/** What the user should know besides, on standard error. */
export function tell(...messages: readonly string[]): void {
  for (const message of messages) process.stderr.write(`${clean(message)}\n`);
}

export function describeError({ message, line }: BasicError): string {
  return line === null ? message : `${message} in line ${line}`;
}

export function printTable(rows: readonly (readonly string[])[]): void {
  const widths =
    rows.at(0)?.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0)) ?? [];
  for (const row of rows)
    print(
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join("  ")
        .trimEnd(),
    );
}
