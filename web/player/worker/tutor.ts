import { chordsToClear, guide, isStored, whyUntypable } from "../../../machines/operator/guide.ts";
import type { Chord } from "../../../machines/io/keyboard.ts";
import type { Machine } from "../../../machines/machine.ts";
import type { Session } from "../../../machines/session/session.ts";
import type { Dialect } from "../../../tapes/basic/dialect.ts";
import { dialectFor } from "../../../tapes/basic/dialects.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { readRow, readRows } from "../../../tapes/basic/lines.ts";
import type { Lesson, LessonPlan, LessonScript } from "../protocol.ts";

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

const MOST_LINES_NAMED = 5;

/** The plan with those lines that cannot be typed already in the machine, and a warning that says so, if there are any. */
export function withoutUntypable(
  plan: LessonPlan,
  machine: Machine,
): { plan: LessonPlan; warning: string } | undefined {
  const reasons = new Map(plan.lines.map((line) => [line, whyUntypable(machine, line)]));
  const lines = plan.lines.filter((line) => reasons.get(line) === undefined);
  const given = plan.lines.filter((line) => reasons.get(line) !== undefined);
  if (given.length === 0) return undefined;
  const named = given.slice(0, MOST_LINES_NAMED).map((line) => `Line ${readRow(line).number} ${reasons.get(line)}.`);
  if (given.length > named.length) named.push(`${given.length - named.length} more cannot be typed either.`);
  if (lines.length === 0) throw new InputError([...named, "That leaves nothing to type in."].join("\n"));
  const dialect = dialectFor(machine.spec.config);
  const data = dialect.tokenise([dialect.list(plan.subroutines.data), ...given].join("\n"));
  return {
    plan: { ...plan, lines, subroutines: { ...plan.subroutines, data } },
    warning: [...named, `${given.length === 1 ? "It has" : "They have"} been put in for you.`].join("\n"),
  };
}

/** Follows a person who is typing a listing in, and checks each line against what the ROM has stored. */
export class Tutor {
  readonly plan: LessonScript;
  lesson: Lesson;
  private readonly session: Session;
  private readonly dialect: Dialect;
  /** What is to be done as soon as the edit line has been cleared. */
  private whenClear: (() => void) | undefined = undefined;
  private stored: string | undefined = undefined;
  private target: Pick<Lesson, "index" | "text" | "wrongLine"> & { columns: number[] };

  constructor(session: Session, plan: LessonScript) {
    this.session = session;
    this.dialect = dialectFor(session.machine.spec.config);
    this.plan = plan;
    this.target = { index: 0, text: plan.lines[0], columns: [] };
    this.lesson = { index: 0, text: plan.lines[0], done: 0, next: 0, slips: 0, chords: [], presses: -1 };
  }

  /** Types the lines that are left. */
  finish(): void {
    this.whenClear = () => {
      const rest = this.plan.lines.slice(this.target.index);
      const listing = (this.target.text === rest[0] ? rest : [this.target.text, ...rest]).join("\n");
      this.session.input((operator) => operator.typeListing(listing));
    };
  }

  run(onRun: () => void): void {
    this.whenClear = () => {
      this.session.input((operator) => operator.enter("RUN"));
      onRun();
    };
  }

  /** It can tell where things stand only when the ROM has dealt with every key. */
  look(presses: number): void {
    const { activity, jobsLeft, liveKeys, machine } = this.session.operator;
    if (jobsLeft > 0 || liveKeys.remaining > 0 || machine.keys.pressed.length > 0) return;
    if (activity !== "prompt") return this.leadOutOfProgram(presses);
    this.aim();
    if (this.whenClear !== undefined) return this.clearLine();
    const { columns, ...target } = this.target;
    const { done, slips, chords, spelled, movesCursor } = guide(machine, target.text);
    const place = { done: columns[done], next: columns[done + 1] ?? target.text.length };
    const advice = { slips, chords, spelled, detour: movesCursor ? ("cursor" as const) : undefined };
    this.lesson = { ...target, ...place, ...(target.text === "" ? { slips: 0, chords: [] } : advice), presses };
  }

  /** The person has run what there is of the program, or has begun some other command that goes on. */
  private leadOutOfProgram(presses: number): void {
    const { activity, liveKeys, machine } = this.session.operator;
    if (liveKeys.isReadingText && activity !== "input") return;
    const { Escape } = machine.spec.keyboard.editingKeys;
    if (this.whenClear !== undefined) this.tap(Escape);
    else if (this.lesson.text !== "")
      this.lesson = { ...this.lesson, slips: 0, chords: [Escape], detour: "program", presses };
  }

  private clearLine(): void {
    const [chord] = chordsToClear(this.session.machine);
    if (chord !== undefined) return this.tap(chord);
    this.whenClear?.();
    this.whenClear = undefined;
  }

  private tap(chord: Chord): void {
    this.session.input(({ liveKeys }) => {
      liveKeys.press("tutor", chord);
      liveKeys.release("tutor");
    });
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
}
