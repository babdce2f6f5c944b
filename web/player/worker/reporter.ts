import type { BasicError, Variable } from "../../../machines/operator/basic-rom.ts";
import type { Operator } from "../../../machines/operator/operator.ts";
import type { Status, WorkerEvent } from "../protocol.ts";
import { ProgramMonitor } from "./program-monitor.ts";

/** What is printed is gathered into phrases, which screen readers speak better than letters. */
const PHRASE_MILLISECONDS = 400;
const LONGEST_PHRASE = 1000;
const MOST_ELEMENTS = 2000;

function shortened({ name, value }: Variable): Status["variables"][number] {
  if (typeof value !== "object") return { name, value, more: 0 };
  return { name, value: value.slice(0, MOST_ELEMENTS), more: Math.max(0, value.length - MOST_ELEMENTS) };
}

export function namesOfMedia({ media }: Operator["machine"]): Record<string, string> {
  return Object.fromEntries(Object.entries(media).map(([slot, { name }]) => [slot, name]));
}

/** Tells the page what has changed. */
export class Reporter {
  private readonly send: (event: WorkerEvent) => void;
  /** Each field of the status as it was last sent, in JSON. */
  private readonly sent = new Map<string, string | undefined>();
  private printed = "";
  private phrase = "";
  private phraseBegan = 0;
  private error: BasicError | null = null;
  private programMonitor: ProgramMonitor | undefined = undefined;

  constructor(send: (event: WorkerEvent) => void) {
    this.send = send;
  }

  /** What another machine has printed so far is not news. */
  startAfresh({ printed, error }: Operator): void {
    this.printed = printed;
    this.error = error;
    this.programMonitor = undefined;
  }

  report(
    operator: Operator,
    watching: boolean,
    rest: Pick<Status, "pressed" | "cassette" | "program" | "lesson" | "lessonPage" | "isHalted">,
  ): void {
    const { machine, busyWith, jobsLeft, activity } = operator;
    const { spec, basic, deck } = machine;
    const isWatched = watching && busyWith !== "booting";
    const status: Status = {
      ...rest,
      ...(this.programMonitor ??= new ProgramMonitor(operator)).look(),
      config: spec.config,
      shape: spec.display,
      screen: machine.screenText(),
      busyWith,
      linesLeft: jobsLeft,
      media: namesOfMedia(machine),
      lamps: machine.litLamps(),
      spelling: basic.speller?.pending ?? "",
      deck: { playing: deck.playing, moving: Number.isFinite(deck.nextEdge), seconds: Math.ceil(deck.seconds * 4) / 4 },
      line: isWatched && activity !== "prompt" ? basic.currentLine() : undefined,
      variables: isWatched ? basic.variables().map(shortened) : [],
    };
    const changed = Object.entries(status).filter(([field, value]) => {
      const [before, now] = [this.sent.get(field), JSON.stringify(value)];
      this.sent.set(field, now);
      return now !== before;
    });
    if (changed.length > 0) this.send({ type: "status", change: Object.fromEntries(changed) });
    this.reportWords(operator);
  }

  private reportWords({ printed, error }: Operator): void {
    const now = performance.now();
    if (this.phrase === "") this.phraseBegan = now;
    if (printed !== this.printed)
      this.phrase += printed.slice(printed.startsWith(this.printed) ? this.printed.length : 0);
    this.printed = printed;
    const hasFailed = error !== null && error !== this.error;
    this.error = error;
    if (hasFailed || now - this.phraseBegan >= PHRASE_MILLISECONDS) {
      const text = this.phrase.slice(-LONGEST_PHRASE).replace(/\s+/g, " ").trim();
      this.phrase = "";
      if (text !== "") this.send({ type: "printed", text });
    }
    if (hasFailed) this.send({ type: "failed", error });
  }
}
