import * as v from "valibot";
import { dialectFor } from "../../tapes/basic/dialects.ts";
import type { Chord } from "../io/keyboard.ts";
import type { Machine } from "../machine.ts";

/** Something to type: a character ("\n" is Enter and "\b" deletes), one of the machine's own codes, or keys. */
export type Stroke = string | number | Chord;

/** The keys that type a stroke as the machine stands, or undefined if none do. */
export function chordsOf(machine: Machine, stroke: Stroke): Chord[] | undefined {
  const { editingKeys } = machine.spec.keyboard;
  if (typeof stroke === "number") return machine.basic.chordsFor(stroke);
  if (typeof stroke !== "string") return [stroke];
  if (stroke === "\n") return [editingKeys.Enter];
  if (stroke === "\b") return [editingKeys.Backspace];
  for (const character of [stroke, stroke.toUpperCase()]) {
    const code = dialectFor(machine.spec.config).codeOf(character);
    const chords = code === undefined ? undefined : machine.basic.chordsFor(code);
    if (chords !== undefined) return chords;
  }
  return undefined;
}

/** For messages. */
export function describeStroke(machine: Machine, stroke: Stroke): string {
  if (typeof stroke !== "number") return JSON.stringify(stroke);
  const character = dialectFor(machine.spec.config).characterOf(stroke);
  return character === "" ? `code ${stroke}` : JSON.stringify(character);
}

export function strokeSchema(machine: Machine): v.GenericSchema<Stroke> {
  return v.union([v.string(), v.pipe(v.number(), v.integer()), chordSchema(machine)]);
}

export function chordSchema({ spec }: Machine): v.GenericSchema<Chord> {
  return v.array(v.picklist(spec.keyboard.keys.map(({ id }) => id)));
}
