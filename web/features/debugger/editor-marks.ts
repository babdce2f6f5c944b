// The debugger in the editor: breakpoints and timings in the margin, and the statement and the DATA item in the text.
import { type EditorState, type Extension, type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, gutter, GutterMarker, ViewPlugin } from "@codemirror/view";
import { computed, effect } from "@preact/signals";
import type { LineProfile } from "../../../machines/debugger/profile.ts";
import type { Place } from "../../../machines/debugger/program-text.ts";
import { readRow, readRows } from "../../../tapes/basic/lines.ts";
import type { Diagnosis } from "../../jobs/types.ts";
import { count } from "../../ui/format.ts";
import { addedExtensions, freshDiagnosis, isInMachine, listing } from "../editor/state.ts";
import { toggleBreakpoint } from "./actions.ts";
import { findExactly, findRoughly } from "./find-place.ts";
import { isDebugging } from "./is-debugging.ts";
import { breakpoints, report } from "./state.ts";

interface Marks {
  readonly lines: Diagnosis["lines"];
  readonly isInMachine: boolean;
  readonly stops: readonly { readonly line: number; readonly hasCondition: boolean }[];
  readonly statement?: Place;
  readonly nextData?: Place;
  readonly readData?: Place;
  readonly profile?: readonly LineProfile[];
}

/** The rows of each BASIC line. Until the doctor has read the text, each row is taken to be one. */
const lines = computed(
  () =>
    freshDiagnosis.value?.lines ??
    readRows(listing.value.text).flatMap(({ number, line }) =>
      number === undefined ? [] : { number, first: line, last: line },
    ),
);

/** `row` counts the editor's rows from 1. */
export function toggleRow(row: number): void {
  const line = lines.value.find(({ first, last }) => first <= row && row <= last)?.number;
  if (line !== undefined) toggleBreakpoint({ kind: "line", line });
}

const setMarks = StateEffect.define<Marks>();
const shown = StateField.define<Marks>({
  create: () => ({ lines: [], isInMachine: false, stops: [] }),
  update: (old, { effects }) => effects.findLast((one) => one.is(setMarks))?.value ?? old,
});

function rangeOf(doc: Text, marks: Marks, place: Place | undefined): { from: number; to: number } | undefined {
  const rows = marks.lines.findLast(({ number }) => number === place?.line);
  if (place === undefined || rows === undefined || rows.last > doc.lines) return undefined;
  const first = doc.line(rows.first);
  const start = first.from + readRow(first.text).bodyStart;
  const written = doc.sliceString(start, doc.line(rows.last).to);
  const [from, to] = findExactly(place, written) ?? (marks.isInMachine ? findRoughly(place, written) : [0, 0]);
  return to > from ? { from: start + from, to: start + to } : undefined;
}

const decorations = EditorView.outerDecorations.compute([shown, "doc"], (state) => {
  const marks = state.field(shown);
  const ranges = (["statement", "nextData", "readData"] as const).flatMap((name): Range<Decoration>[] => {
    const range = rangeOf(state.doc, marks, marks[name]);
    return range ? [Decoration.mark({ class: name }).range(range.from, range.to)] : [];
  });
  return Decoration.set(ranges, true);
});

class Marker extends GutterMarker {
  private readonly looks: { readonly name: string; readonly text?: string; readonly title?: string; share?: number };

  constructor(looks: Marker["looks"]) {
    super();
    this.looks = looks;
  }

  override eq(other: Marker): boolean {
    return JSON.stringify(this.looks) === JSON.stringify(other.looks);
  }

  override toDOM(): HTMLElement {
    const { name, text = "", title = "", share = 0 } = this.looks;
    const element = Object.assign(document.createElement("div"), { className: name, textContent: text, title });
    element.style.setProperty("--share", `${share}%`);
    return element;
  }
}

function margin(name: string, markerFor: (line: number, marks: Marks) => Marker | null): Extension {
  const lineAt = (state: EditorState, position: number): number | undefined => {
    const row = state.doc.lineAt(position).number;
    return state.field(shown).lines.find(({ first }) => first === row)?.number;
  };
  return gutter({
    class: name,
    lineMarker({ state }, { from }) {
      const line = lineAt(state, from);
      return line === undefined ? null : markerFor(line, state.field(shown));
    },
    lineMarkerChange: ({ state, startState }) => state.field(shown) !== startState.field(shown),
    domEventHandlers: { click: ({ state }, { from }) => (toggleRow(state.doc.lineAt(from).number), true) },
  });
}

function stopMarker(line: number, { stops }: Marks): Marker {
  const stop = stops.find((one) => one.line === line);
  if (stop === undefined) return new Marker({ name: "dot", title: `Stop at line ${line}` });
  return new Marker({ name: `dot set ${stop.hasCondition ? "conditional" : ""}`, title: "Remove this breakpoint" });
}

function timingMarker(line: number, { profile }: Marks): Marker | null {
  const own = profile?.find((one) => one.line === line);
  if (profile === undefined || own === undefined) return null;
  const share = Math.round((100 * own.seconds) / profile.reduce((sum, { seconds }) => sum + seconds, 0));
  const runs = own.runs.toLocaleString("en-GB", { notation: "compact" });
  const title = `Line ${line} ran ${count(own.runs, "time")}, and took ${own.seconds.toFixed(3)} s`;
  return new Marker({ name: "timing", text: `${runs}× ${`${share}%`.padStart(3)}`, title, share });
}

function currentMarks(): Marks {
  const { basic, arrival, state } = report.value ?? {};
  return {
    lines: lines.value,
    isInMachine: isInMachine.value,
    stops: breakpoints.value.flatMap((one) =>
      one.kind === "line" ? { line: one.line, hasCondition: Boolean(one.condition) } : [],
    ),
    statement: basic?.statement,
    nextData: state === "stopped" && arrival?.data === undefined ? basic?.nextData : undefined,
    readData: arrival?.data,
    profile: isInMachine.value ? basic?.profile : undefined,
  };
}

/** Gives each view the marks, and brings a new statement into sight. */
const follower = ViewPlugin.define((view) => {
  let scrolledTo = "";
  const stopFollowing = effect(() => {
    const marks = currentMarks();
    // The view takes no update in the course of another.
    queueMicrotask(() => {
      const range = rangeOf(view.state.doc, marks, marks.statement);
      const place = range ? `${report.peek()?.tick}` : "";
      const scrolling = range && place !== scrolledTo ? [EditorView.scrollIntoView(range.from, { yMargin: 48 })] : [];
      scrolledTo = place;
      view.dispatch({ effects: [setMarks.of(marks), ...scrolling] });
    });
  });
  return { destroy: stopFollowing };
});

const theme = EditorView.theme({
  ".cm-gutters": { backgroundColor: "var(--paper)", borderRight: "1px solid var(--rule)", color: "var(--faint)" },
  ".cm-gutterElement": { cursor: "pointer" },
  ".cm-content .cm-line": { paddingLeft: "calc(0.5rem + 4ch)" },
  ".stops": { width: "1.75rem" },
  ".dot": { boxSizing: "border-box", width: "0.8em", height: "0.8em", margin: "0.4em auto", borderRadius: "50%" },
  ".dot:not(.set)": { border: "1px solid var(--rule)" },
  ".cm-gutterElement:hover .dot": { borderColor: "var(--wrong)" },
  ".dot.set": { backgroundColor: "var(--wrong)" },
  ".dot.conditional": { borderRadius: "0", rotate: "45deg", scale: "0.85" },
  ".timing": {
    padding: "0 0.375rem",
    background: "linear-gradient(to left, var(--highlight) var(--share), transparent 0)",
    fontSize: "0.75rem",
    lineHeight: "1.85",
    textAlign: "right",
    whiteSpace: "pre",
  },
  ".statement": { backgroundColor: "var(--highlight)", outline: "1px solid var(--amber)", borderRadius: "2px" },
  ".nextData": { borderBottom: "2px dotted var(--blue)" },
  ".readData": { outline: "2px solid var(--blue)", outlineOffset: "1px", borderRadius: "2px" },
});

const marks = [shown, decorations, follower, theme, margin("stops", stopMarker), margin("timings", timingMarker)];

export function markTheEditor(): void {
  effect(() => {
    const others = addedExtensions.peek().filter((extension) => extension !== marks);
    addedExtensions.value = isDebugging.value ? [...others, marks] : others;
  });
}
