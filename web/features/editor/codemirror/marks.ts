import { type Extension, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { readRow } from "../../../../tapes/basic/lines.ts";
import type { MachineId } from "../../../../tapes/common/machine-id.ts";
import { highlight } from "../../../../tapes/listings/editing.ts";
import type { Repair } from "../../../../tapes/programs/program.ts";
import { REPAIR_NAMES } from "../../../ui/format.ts";

/** What decides how the text is coloured, and which of its BASIC lines stand out. */
interface Marks {
  readonly machine: MachineId;
  readonly repairs: readonly Repair[];
  readonly running?: number;
  readonly failed?: number | null;
}

export const setMarks = StateEffect.define<Marks>();

const shown = StateField.define<Marks | undefined>({
  create: () => undefined,
  update: (old, { effects }) => effects.findLast((effect) => effect.is(setMarks))?.value ?? old,
});

function markLine(text: string, start: number, { machine, repairs, running, failed }: Marks): Range<Decoration>[] {
  const { number } = readRow(text);
  const lines: Record<string, string>[] = [];
  if (number !== undefined && number === running) lines.push({ class: "running" });
  if (number !== undefined && number === failed) lines.push({ class: "failed" });
  for (const { line, kind, reason } of repairs) {
    if (line === number && kind !== "quirk")
      lines.push({ class: "repaired", title: `${REPAIR_NAMES[kind]}. ${reason}` });
  }
  const spans = highlight(text, machine).filter(({ from, to }) => to > from);
  return [
    ...lines.map((attributes) => Decoration.line({ attributes }).range(start)),
    ...spans.map(({ from, to, kind }) => Decoration.mark({ class: kind }).range(start + from, start + to)),
  ];
}

function markViewport({ state, viewportLineBlocks }: EditorView): DecorationSet {
  const current = state.field(shown);
  if (current === undefined) return Decoration.none;
  const ranges = viewportLineBlocks.flatMap(({ from, to }) => markLine(state.sliceDoc(from, to), from, current));
  return Decoration.set(ranges, true);
}

class Marker {
  decorations = Decoration.none;

  update({ view, docChanged, viewportChanged, state, startState }: ViewUpdate): void {
    if (docChanged || viewportChanged || state.field(shown) !== startState.field(shown)) {
      this.decorations = markViewport(view);
    }
  }
}

export const marks: Extension = [shown, ViewPlugin.fromClass(Marker, { decorations: (marker) => marker.decorations })];
