import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Lesson } from "../../player/protocol.ts";
import { status } from "../machines/state.ts";
import { CurrentLine } from "./LessonStrip.tsx";

/** The listing as a printed page, with a ruler laid under the line that is being typed. */
export function LessonPage({ lesson }: { lesson: Lesson }): JSX.Element {
  const { name, lines = [] } = status.lessonPage.value ?? {};
  const { index } = lesson;
  const ruler = useRef<HTMLDivElement>(null);
  useEffect(() => ruler.current?.scrollIntoView({ block: "center" }), [index]);
  return (
    <div class="page lesson-page" tabIndex={0} role="group" aria-label="The listing being typed in">
      <p class="kicker">{index < lines.length ? `Line ${index + 1} of ${lines.length}` : "All typed in"}</p>
      <h2>{name}</h2>
      <ol>
        {lines.map((line, at) => (
          <li key={at} class={at < index ? "stored" : ""} aria-current={at === index}>
            {at === index && lesson.text === line ? <CurrentLine lesson={lesson} /> : <code>{line}</code>}
            {at === index && <div ref={ruler} class="ruler" />}
          </li>
        ))}
      </ol>
    </div>
  );
}
