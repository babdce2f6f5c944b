// Each CPU has a fast loop, for the everyday instructions while they touch nothing but memory. No chip can see those
// cycles, so they are counted and not made. At anything else the loop stops, with the instruction not begun, and
// leaves it to the opcode table.
//
// The loops are written to suit the JavaScript engine, in five ways:
// - They call nothing, since after any call each array has to be checked again.
// - They look up the program's page only on entering it, unless it has a marked address.
// - They bind their tables to local names first, which makes the tables' addresses constants.
// - Their operations are plain constants in the same file, so that a switch on them becomes one jump.
// - They are rehearsed. The engine compiles only the cases that it has seen, and starts again at each new one.
import { BOARD, CONTENDED, PAGE_SIZE, WRITES } from "./bus.ts";

/** In place of the address of the page that a loop is running in: each instruction must be looked at. */
export const NO_PAGE = 0x10000;

/** What each opcode does, as one array for each fact about it. */
export type Forms = Readonly<Record<string, Int16Array>>;
export type Form<Table extends Forms> = { readonly [Fact in keyof Table]?: number };

export function setForm<Table extends Forms>(table: Table, opcode: number, form: Form<Table>): void {
  for (const fact in form) table[fact][opcode] = form[fact] ?? 0;
}

/** All that a loop sees of a machine. */
export interface Surroundings {
  readonly memory: Uint8Array;
  readonly pages: Int32Array;
  readonly marks: Uint8Array;
  readonly markedPages: Uint8Array;
}

/**
 * Calls `runFrom` for each of `starts` followed by each byte, in a made-up machine that has every kind of page. Gives a
 * function that does so the first time that it is called.
 */
export function rehearsal(
  starts: readonly (readonly number[])[],
  runFrom: (pc: number, surroundings: Surroundings) => void,
): () => void {
  let isDone = false;
  return () => {
    if (isDone) return;
    isDone = true;
    const memory = new Uint8Array(0x10000);
    const pages = Int32Array.from({ length: 2 * WRITES }, (_, entry) => {
      const page = entry % WRITES;
      return page % 32 === 20 ? BOARD : page * PAGE_SIZE + (page % 16 >= 12 ? CONTENDED : 0);
    });
    const marks = new Uint8Array(memory.length);
    const markedPages = Uint8Array.from({ length: WRITES }, (_, page) => page & 1);
    let pc = 0;
    for (const start of starts) {
      for (let byte = 0; byte < 0x100; byte++) {
        pc = (pc + 0x1fb) % 0xff00;
        memory.set([...start, byte, pc >> 3, pc >> 6], pc);
        runFrom(pc, { memory, pages, marks, markedPages });
      }
    }
  };
}
