// Each CPU has a fast loop, for the everyday instructions while they touch nothing but memory. No chip can see those
// cycles, so they are counted and not made. At anything else the loop stops, with the instruction not begun, and
// leaves it to the opcode table.
//
// The loops are written to suit the JavaScript engine, in four ways:
// - They call nothing, since after any call each array has to be checked again.
// - They look up the program's page only on entering it, unless it has a marked address.
// - They bind their tables to local names first, which makes the tables' addresses constants.
// - Their operations are plain constants in the same file, so that a switch on them becomes one jump.

/** In place of the address of the page that a loop is running in: each instruction must be looked at. */
export const NO_PAGE = 0x10000;

/** What each opcode does, as one array for each fact about it. */
export type Forms = Readonly<Record<string, Int16Array>>;
export type Form<Table extends Forms> = { readonly [Fact in keyof Table]?: number };

export function setForm<Table extends Forms>(table: Table, opcode: number, form: Form<Table>): void {
  for (const fact in form) table[fact][opcode] = form[fact] ?? 0;
}
