import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Lesson } from "../../player/protocol.ts";
import { Button } from "../../ui/Button.tsx";
import { count } from "../../ui/format.ts";
import { status } from "../machines/state.ts";
import { endLesson, finishLesson } from "./actions.ts";

/** A line of the listing, marked with how far the typing has got. */
export function CurrentLine({ lesson: { text, done, next, slips, spelled } }: { lesson: Lesson }): JSX.Element {
  const split = spelled ? Math.min(next, done + text.slice(done).search(/\S/) + spelled.length) : done;
  return (
    <code class="current-line">
      <span class="typed">{text.slice(0, done)}</span>
      {slips > 0 && <span class="slip">{"×".repeat(Math.min(slips, 8))}</span>}
      <mark>
        <span class="spelled">{text.slice(done, split)}</span>
        {done < text.length ? text.slice(split, next) : "↵"}
      </mark>
      {text.slice(next)}
    </code>
  );
}

function adviceFor({ text, done, next, slips, chords, wrongLine, spelled, detour }: Lesson): string {
  const keys = chords.map((chord) => chord.join(" + ")).join(", then ");
  if (detour === "program") return `Something is running. Press ${keys} to stop it.`;
  if (detour === "cursor") return `Press ${keys} to get back to your place.`;
  if (spelled !== undefined) {
    const keyword = text.slice(done, next).trim();
    if (spelled.toUpperCase() === keyword) return `Type a space to finish ${keyword}.`;
    return `Go on spelling ${keyword}${spelled && ` after “${spelled}”`}, or delete and use its keys.`;
  }
  if (slips > 0) return `A slip: delete ${slips === 1 ? "the last character" : count(slips, "character")}.`;
  if (wrongLine !== undefined) return `The machine stored “${wrongLine}”. This will put it right.`;
  if (chords.length === 0) return `No key types “${text.slice(done, next)}” here.`;
  return `Press ${keys}`;
}

export function LessonStrip({ lesson }: { lesson: Lesson }): JSX.Element {
  const total = status.lessonPage.value?.lines.length ?? 0;
  const isDone = lesson.text === "";
  const isWrong = lesson.slips > 0 || lesson.wrongLine !== undefined;
  const strip = useRef<HTMLDivElement>(null);
  // Only a few rows of a long line are shown.
  useEffect(
    () => strip.current?.querySelector("mark")?.scrollIntoView({ block: "nearest" }),
    [lesson.text, lesson.done],
  );
  return (
    <div ref={strip} class={`lesson ${isWrong ? "wrong" : ""}`}>
      {!isDone && <CurrentLine lesson={lesson} />}
      <p role="status">
        {isDone ? `That is all ${count(total, "line")}, each just as the machine should have it.` : adviceFor(lesson)}
      </p>
      <div class="actions">
        {isDone ? (
          <Button look="primary" icon="play" action={() => endLesson({ run: true })}>
            Run it
          </Button>
        ) : (
          <Button action={finishLesson}>Finish it for me</Button>
        )}
        <Button icon="close" label="Stop typing in" action={() => endLesson({ run: false })} />
      </div>
    </div>
  );
}
