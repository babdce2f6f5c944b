import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { computed, effect } from "@preact/signals";
import type { Diagnosis } from "../../../jobs/types.ts";
import { reportErrors } from "../../../ui/notices.ts";
import { front } from "../../machines/state.ts";
import { runListing } from "../actions.ts";
import { changeListing } from "../open-listing.ts";
import {
  addedExtensions,
  basicError,
  cursorLine,
  cursorRequest,
  diagnosis,
  doubtfulPlaces,
  freshDiagnosis,
  listing,
  runningLine,
} from "../state.ts";
import { keywordCompletion } from "./completion.ts";
import { diagnosticsFor, rangeOf } from "./diagnostics.ts";
import { marks, setMarks } from "./marks.ts";
import { theme } from "./theme.ts";

/** Marks a change that came from the page's state, and so need not go back to it. */
const fromState = Annotation.define<true>();

/** Left to itself, Chromium styles text that is typed over a selection inline, which our policy forbids. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

const added = new Compartment();

const extensions = [
  typeOverSelection,
  theme,
  marks,
  keywordCompletion,
  history(),
  keymap.of([
    { key: "Mod-Enter", run: () => (void reportErrors(runListing), true) },
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
  ]),
  placeholder('10 PRINT "Type or paste a listing here"'),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "Listing", tabindex: "0" }),
  EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    cursorLine.value = state.doc.lineAt(state.selection.main.head).number;
    if (!docChanged || transactions.some((each) => each.annotation(fromState))) return;
    void reportErrors(() => changeListing({ text: state.doc.toString() }));
  }),
];

// Under our content security policy, CodeMirror can install its styles only in a shadow root.
const host = document.createElement("div");
const root = host.attachShadow({ mode: "open" });
const view = new EditorView({ parent: root, root });

let shownOpening: symbol | undefined;

const rowsOf = (basicLine?: number | null): Diagnosis["lines"][number] | undefined =>
  freshDiagnosis.value?.lines.findLast(({ number }) => number === basicLine);
const failed = computed(() => rowsOf(basicError.value?.line));

effect(() => {
  const { text, opening } = listing.value;
  const { doc } = view.state;
  // Each listing has an undo history of its own.
  if (opening !== shownOpening)
    view.setState(EditorState.create({ doc: text, extensions: [extensions, added.of(addedExtensions.peek())] }));
  else if (text !== doc.toString())
    view.dispatch({ changes: difference(doc.toString(), text), annotations: fromState.of(true) });
  shownOpening = opening;
  cursorLine.value = view.state.doc.lineAt(view.state.selection.main.head).number;
});

effect(() => {
  const { repairs = [] } = listing.value;
  const shown = {
    target: front.value.config.value,
    repairs,
    doubtful: doubtfulPlaces.value,
    running: rowsOf(runningLine.value),
    failed: failed.value,
  };
  // The listing may have changed in the course of an update, when the view takes no other.
  queueMicrotask(() => view.dispatch({ effects: setMarks.of(shown) }));
});

effect(() => {
  const effects = added.reconfigure(addedExtensions.value);
  queueMicrotask(() => view.dispatch({ effects }));
});

effect(() => {
  const examined = diagnosis.value;
  if (examined?.text !== view.state.doc.toString()) return;
  view.dispatch(setDiagnostics(view.state, diagnosticsFor(view.state.doc, examined.findings)));
});

effect(() => {
  if (cursorRequest.value === undefined) return;
  const { from, to } = rangeOf(view.state.doc, { length: 0, ...cursorRequest.value });
  view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  view.focus();
});

effect(() => {
  if (failed.value === undefined) return;
  const { from } = rangeOf(view.state.doc, { line: failed.value.first, column: 1, length: 0 });
  view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "center" }) });
});

/** The least replacement that turns one text into another, which leaves the cursor where it was. */
function difference(old: string, text: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}

/** There is one editor, so it keeps its history and its cursor while other panels are shown. */
export function showEditorIn(holder: HTMLElement): void {
  holder.replaceChildren(host);
}
