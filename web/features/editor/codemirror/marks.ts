import { type Extension, type Line, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { readRow } from "../../../../tapes/basic/lines.ts";
import type { Target } from "../../../../tapes/common/config.ts";
import { highlight } from "../../../../tapes/listings/editing.ts";
import type { Span } from "../../../../tapes/listings/traced-text.ts";
import type { Repair } from "../../../../tapes/programs/program.ts";
import { REPAIR_NAMES } from "../../../ui/format.ts";
import { rangeOf } from "./diagnostics.ts";

/** The first and last rows of a BASIC line, from 1. */
interface Rows {
  readonly first: number;
  readonly last: number;
}

/** What decides how the text is coloured, and which of its BASIC lines stand out. */
interface Marks {
  readonly target: Target;
  readonly repairs: readonly Repair[];
  readonly doubtful: readonly Span[];
  readonly running?: Rows;
  readonly failed?: Rows;
}

export const setMarks = StateEffect.define<Marks>();

const shown = StateField.define<Marks | undefined>({
  create: () => undefined,
  update: (old, { effects }) => effects.findLast((effect) => effect.is(setMarks))?.value ?? old,
});

function markLine(
  { text, from: start, number: row }: Line,
  { target, repairs, running, failed }: Marks,
): Range<Decoration>[] {
  const { number } = readRow(text);
  const lines: Record<string, string>[] = [];
  for (const [name, rows] of Object.entries({ running, failed })) {
    if (rows !== undefined && rows.first <= row && row <= rows.last) lines.push({ class: name });
  }
  for (const { line, kind, reason } of repairs) {
    if (line === number && kind !== "quirk")
      lines.push({ class: "repaired", title: `${REPAIR_NAMES[kind]}. ${reason}` });
  }
  const spans = highlight(text, target).filter(({ from, to }) => to > from);
  return [
    ...lines.map((attributes) => Decoration.line({ attributes }).range(start)),
    ...spans.map(({ from, to, kind }) => Decoration.mark({ class: kind }).range(start + from, start + to)),
  ];
}

function markViewport({ state, viewportLineBlocks }: EditorView): DecorationSet {
  const current = state.field(shown);
  if (current === undefined) return Decoration.none;
  const ranges = viewportLineBlocks.flatMap(({ from }) => markLine(state.doc.lineAt(from), current));
  const doubtful = current.doubtful
    .map((span) => rangeOf(state.doc, span))
    .flatMap(({ from, to }) => (to > from ? Decoration.mark({ class: "doubtful" }).range(from, to) : []));
  return Decoration.set([...ranges, ...doubtful], true);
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
