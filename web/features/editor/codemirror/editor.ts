import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { effect } from "@preact/signals";
import { reportErrors } from "../../../ui/notices.ts";
import { machine, status } from "../../machines/state.ts";
import { changeListing, runListing } from "../actions.ts";
import { basicError, cursorRequest, diagnosis, listing } from "../state.ts";
import { keywordCompletion } from "./completion.ts";
import { diagnosticsFor, findLine } from "./diagnostics.ts";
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
    if (!docChanged || transactions.some((each) => each.annotation(fromState))) return;
    void reportErrors(() => changeListing({ text: state.doc.toString() }));
  }),
];

// Under our content security policy, CodeMirror can install its styles only in a shadow root.
const host = document.createElement("div");
const root = host.attachShadow({ mode: "open" });
const view = new EditorView({ parent: root, root });

let shownOpening: symbol | undefined;

effect(() => {
  const { text, opening } = listing.value;
  const { doc } = view.state;
  // Each listing has an undo history of its own.
  if (opening !== shownOpening) view.setState(EditorState.create({ doc: text, extensions }));
  else if (text !== doc.toString())
    view.dispatch({ changes: difference(doc.toString(), text), annotations: fromState.of(true) });
  shownOpening = opening;
});

effect(() => {
  const { repairs = [] } = listing.value;
  const shown = { machine: machine.value, repairs, running: status.line.value, failed: basicError.value?.line };
  // The listing may have changed in the course of an update, when the view takes no other.
  queueMicrotask(() => view.dispatch({ effects: setMarks.of(shown) }));
});

effect(() => {
  const examined = diagnosis.value;
  if (examined?.text !== view.state.doc.toString()) return;
  view.dispatch(setDiagnostics(view.state, diagnosticsFor(view.state.doc, examined.findings)));
});

effect(() => {
  if (cursorRequest.value === undefined) return;
  const { doc } = view.state;
  const { from, to } = doc.line(Math.min(cursorRequest.value.line, doc.lines));
  view.dispatch({ selection: { anchor: Math.min(from + cursorRequest.value.column - 1, to) }, scrollIntoView: true });
  view.focus();
});

effect(() => {
  const line = findLine(view.state.doc, basicError.value?.line);
  if (line !== undefined) view.dispatch({ effects: EditorView.scrollIntoView(line.from, { y: "center" }) });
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
