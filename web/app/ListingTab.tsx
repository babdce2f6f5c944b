import type { JSX } from "preact";
import { DebugButton, Debugging } from "../features/debugger/Debugging.tsx";
import { ListingPanel } from "../features/editor/ListingPanel.tsx";
import { listing } from "../features/editor/state.ts";
import { beginLesson } from "../features/lesson/actions.ts";
import { LessonPage } from "../features/lesson/LessonPage.tsx";
import { machine, status } from "../features/machines/state.ts";
import { ProofPanel, ScanButton } from "../features/scan/Scanning.tsx";
import { downloadAsTape } from "../features/tape/actions.ts";
import { TapeButton } from "../features/tape/TapeButton.tsx";
import { Button } from "../ui/Button.tsx";

export function ListingTab(): JSX.Element {
  const lesson = status.lesson.value;
  if (lesson !== undefined) return <LessonPage lesson={lesson} />;
  const isEmpty = listing.value.text.trim() === "";
  return (
    <ListingPanel
      tools={
        <>
          <DebugButton />
          <ScanButton />
        </>
      }
      beside={
        <>
          <ProofPanel />
          <Debugging />
        </>
      }
    >
      <Button icon="keyboard" disabled={isEmpty} action={beginLesson}>
        Type it in
      </Button>
      <TapeButton
        machine={machine.value}
        disabled={isEmpty}
        download={(format) => downloadAsTape(listing.value, format)}
      />
    </ListingPanel>
  );
}
