import { EditorView } from "@codemirror/view";

const wavy = (colour: string): Record<string, string> => ({
  backgroundImage: "none",
  textDecoration: `underline wavy var(--${colour})`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

/** The page's colours reach the shadow root as custom properties, so one theme serves light and dark. */
export const theme = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "inherit", scrollbarWidth: "thin" },
  ".cm-content": { padding: "0.75rem 0", caretColor: "var(--accent)" },
  // A line that wraps hangs clear of the line numbers, as in print.
  ".cm-line": { padding: "0 0.75rem 0 calc(var(--gutter) + 4ch)", textIndent: "-4ch", overflowWrap: "anywhere" },
  ".cm-placeholder": { color: "var(--faint)", textIndent: "0" },

  ".lineNumber": { color: "var(--faint)" },
  ".keyword": { color: "var(--accent)", fontWeight: "600" },
  ".string": { color: "var(--green)" },
  ".number": { color: "var(--blue)" },
  ".comment": { color: "var(--faint)" },
  ".escape": { color: "var(--violet)" },
  ".invalid": { color: "var(--wrong)" },

  ".repaired": { boxShadow: "inset 4px 0 var(--blue)" },
  ".running, .doubtful": { backgroundColor: "var(--highlight)" },
  ".failed": { backgroundColor: "var(--wrong-wash)", boxShadow: "inset 4px 0 var(--wrong)" },
  ".cm-lintRange-error": wavy("wrong"),
  ".cm-lintRange-warning": wavy("amber"),
  ".cm-lintRange-info": wavy("blue"),

  ".cm-tooltip, .cm-panels": { backgroundColor: "var(--sheet)", color: "var(--ink)", border: "1px solid var(--rule)" },
  ".cm-tooltip": { borderRadius: "4px", boxShadow: "var(--lift)", overflow: "hidden" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { font: "inherit" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
  ".cm-diagnostic": { fontFamily: "var(--serif)", maxWidth: "22rem" },
  ".cm-diagnosticAction, .cm-button": { background: "var(--accent)", color: "var(--on-accent)", border: "none" },
  ".cm-textfield": { backgroundColor: "var(--paper)", color: "inherit" },
  ".cm-panel.cm-search [name=close]": { color: "inherit" },
});
