import { guide, isStored } from "../../../machines/operator/guide.ts";
import type { Session } from "../../../machines/session/session.ts";
import type { Dialect } from "../../../tapes/basic/dialect.ts";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { readRow, readRows } from "../../../tapes/basic/lines.ts";
import type { Lesson, LessonScript } from "../protocol.ts";

/** For each count of a line's codes, how many of its characters they stand for. A keyword may be one code. */
function columnsOf(dialect: Dialect, line: string): number[] {
  const codes = dialect.typedCodes(line);
  const columns = [0];
  for (let length = 1; length <= line.length; length++) {
    try {
      const start = dialect.typedCodes(line.slice(0, length));
      if (start.every((code, at) => code === codes[at])) columns[start.length] = length;
    } catch {
      // The cut fell inside an escape.
    }
  }
  for (let count = 1; count <= codes.length; count++) columns[count] ??= columns[count - 1];
  return columns;
}

/** Follows a person who is typing a listing in, and checks each line against what the ROM has stored. */
export class Tutor {
  readonly plan: LessonScript;
  lesson: Lesson;
  private readonly session: Session;
  private readonly dialect: Dialect;
  private finishing = false;
  private stored: string | undefined = undefined;
  private target: Pick<Lesson, "index" | "text" | "wrongLine"> & { columns: number[] };

  constructor(session: Session, plan: LessonScript) {
    this.session = session;
    this.dialect = DIALECTS[session.machine.model.id];
    this.plan = plan;
    this.target = { index: 0, text: plan.lines[0], columns: [] };
    this.lesson = { index: 0, text: plan.lines[0], done: 0, next: 0, slips: 0, chords: [], presses: -1 };
  }

  finish(): void {
    this.finishing = true;
  }

  /** It can tell where things stand only when the ROM has dealt with every key. */
  look(presses: number): void {
    const { activity, jobsLeft, liveKeys, machine } = this.session.operator;
    if (activity !== "prompt" || jobsLeft > 0 || liveKeys.remaining > 0 || machine.keys.pressed.length > 0) return;
    this.aim();
    if (this.finishing) return this.typeTheRest();
    const { columns, ...target } = this.target;
    const { done, slips, chords } = guide(machine, target.text);
    const next = columns[done + 1] ?? target.text.length;
    const isOver = target.text === "";
    const place = { done: columns[done], next, slips: isOver ? 0 : slips, chords: isOver ? [] : chords };
    this.lesson = { ...target, ...place, presses };
  }

  /** The first line that is not yet stored as it should be; but before it, the deletion of any that should not be. */
  private aim(): void {
    const { machine } = this.session.operator;
    const { lines, lineNumbers } = this.plan;
    const stored = this.dialect.list(machine.basic.program());
    if (stored === this.stored) return;
    const rows = readRows(stored);
    const before = this.stored?.split("\n") ?? [];
    this.stored = stored;
    const missing = lines.findIndex((line) => !isStored(machine, line));
    const index = missing < 0 ? lines.length : missing;
    const stray = rows.find(({ number }) => number !== undefined && !lineNumbers.includes(number));
    const miscopied = rows.find(
      ({ number, text }) => number === readRow(lines[index] ?? "").number && !before.includes(text),
    );
    const text = stray === undefined ? (lines[index] ?? "") : String(stray.number);
    this.target = { index, text, wrongLine: (stray ?? miscopied)?.text.trim(), columns: columnsOf(this.dialect, text) };
  }

  private typeTheRest(): void {
    const { session, target } = this;
    const { basic } = session.machine;
    const halfTyped = basic.editLine().length > 0 || basic.speller?.pending;
    if (halfTyped) return session.input(({ liveKeys }) => liveKeys.press("tutor", "\b"));
    this.finishing = false;
    const rest = this.plan.lines.slice(target.index);
    const listing = (target.text === rest[0] ? rest : [target.text, ...rest]).join("\n");
    session.input((operator) => operator.typeListing(listing));
  }
}
