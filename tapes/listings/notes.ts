import type { Span } from "./traced-text.ts";

/** Something wrong that only reading can see, at its place in the file. After an error there is no program to trust. */
export interface ReadingFinding extends Span {
  readonly basicLine?: number;
  readonly severity: "error" | "warning";
  readonly message: string;
}

type Where = Omit<ReadingFinding, "severity" | "message">;

/** `note` goes on from "line 7 ". */
export type Tell = (line: number, note: string) => void;

const MOST_LINES_NAMED = 8;

/** Gathers what was changed or assumed in reading a file, and says each kind of thing once. */
export class Notes {
  readonly findings: ReadingFinding[] = [];
  private readonly byKind = new Map<string, { note: string; lines: Set<number> }>();

  readonly tell: Tell = (line, note) => {
    // A note with no numbers, or only that of the line that was continued, is the same wherever it applies.
    const kind = note.replace(/(?<=more of BASIC line )\d+$/, "");
    const alike = this.byKind.get(kind) ?? { note, lines: new Set() };
    this.byKind.set(kind, { ...alike, lines: alike.lines.add(line) });
  };

  refuse(where: Where, message: string): void {
    this.findings.push({ ...where, severity: "error", message });
  }

  /** It is a note as well, for those who ask for no findings. */
  warn(where: Where, message: string): void {
    this.findings.push({ ...where, severity: "warning", message });
    this.tell(where.line, `may be wrong: ${message}`);
  }

  list(): string[] {
    return [...this.byKind.values()]
      .map(({ note, lines }) => ({ note, lines: [...lines] }))
      .sort((a, b) => a.lines[0] - b.lines[0])
      .map(({ note, lines: [first, ...others] }) => {
        const unnamed = others.length - MOST_LINES_NAMED;
        const named = others.slice(0, MOST_LINES_NAMED).join(", ") + (unnamed > 0 ? ` and ${unnamed} more` : "");
        return `line ${first} ${note}${named && ` (likewise ${named})`}`;
      });
  }
}
