import type { JSX } from "preact";
import { LessonStrip } from "../features/lesson/LessonStrip.tsx";
import { showNotes } from "../features/library/actions.ts";
import { chosenProgram, frontProgram } from "../features/library/state.ts";
import { sendToShown } from "../features/machines/actions.ts";
import { status } from "../features/machines/state.ts";
import { Transport } from "../features/tape/Transport.tsx";
import { Button } from "../ui/Button.tsx";
import { count } from "../ui/format.ts";
import { narrow, tab } from "../ui/layout.ts";

function Contents(): JSX.Element | null {
  const { lesson, linesLeft, cassette } = status;
  const choice = frontProgram.value;
  if (linesLeft.value > 2) {
    return (
      <>
        <p>Typing: {count(linesLeft.value, "line")} to go.</p>
        <Button action={() => sendToShown((worker) => worker.stopTyping())}>Stop</Button>
      </>
    );
  }
  if (lesson.value !== undefined) return <LessonStrip lesson={lesson.value} />;
  const areNotesInView = choice?.program === chosenProgram.value?.program && tab.value === "library" && !narrow.value;
  if (choice !== undefined && !areNotesInView) {
    return (
      <p>
        <Button look="link" action={() => showNotes(choice)}>
          {choice.program.title}
        </Button>{" "}
        {choice.program.keys}
      </p>
    );
  }
  if (choice !== undefined || cassette.value === undefined || tab.value === "tape") return null;
  return <Transport cassette={cassette.value} named />;
}

/** The line between the screen and the keyboard, which says whatever matters most just now. */
export function Caption(): JSX.Element {
  return (
    <div class="caption">
      <Contents />
    </div>
  );
}
