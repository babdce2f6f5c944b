import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { highlight, keywordsOf } from "../../../../tapes/listings/editing.ts";
import { front } from "../../machines/state.ts";

/** One letter is most likely a variable. */
const FEWEST_LETTERS = 2;

function completeKeyword(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/[A-Za-z]+/);
  if (word === null || (word.text.length < FEWEST_LETTERS && !context.explicit)) return null;
  const line = context.state.doc.lineAt(word.from);
  const column = word.from - line.from;
  const target = front.peek().config.peek();
  const kind = highlight(line.text, target).find(({ from, to }) => from <= column && column < to)?.kind;
  if (kind === "string" || kind === "comment") return null;
  const typed = word.text.toUpperCase();
  const keywords = keywordsOf(target).filter((keyword) => keyword.startsWith(typed) && keyword !== word.text);
  return { from: word.from, options: keywords.map((label) => ({ label })), filter: false };
}

function acceptFirst(view: EditorView): boolean {
  if (selectedCompletion(view.state) === null) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** Nothing is selected until an arrow key is pressed, so Enter still ends a line. Tab takes the first keyword. */
export const keywordCompletion: Extension = [
  autocompletion({ override: [completeKeyword], selectOnOpen: false, icons: false, interactionDelay: 0 }),
  keymap.of([{ key: "Tab", run: acceptFirst }]),
];
