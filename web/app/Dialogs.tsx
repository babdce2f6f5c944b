import type { JSX } from "preact";
import { front } from "../features/machines/state.ts";
import { ScanDialog } from "../features/scan/Scanning.tsx";
import { pageFiles } from "../features/scan/state.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { dialog, dropQuestion, question, showDialog } from "../ui/dialogs.ts";
import { lazy } from "../ui/lazy.tsx";

const DIALOGS = {
  snapshots: {
    title: "Snapshots",
    Contents: lazy(async () => (await import("../features/snapshots/SnapshotsDialog.tsx")).SnapshotsDialog),
  },
  roms: {
    title: "ROMs",
    Contents: lazy(async () => {
      const { RomsDialog } = await import("../features/roms/RomsDialog.tsx");
      return () => <RomsDialog inFront={front.value.config.value} />;
    }),
  },
  share: {
    title: "Share",
    Contents: lazy(async () => (await import("../features/share/ShareDialog.tsx")).ShareDialog),
  },
  options: {
    title: "Options",
    Contents: lazy(async () => (await import("../features/options/OptionsDialog.tsx")).OptionsDialog),
  },
};

/** Whatever lies over the page. A dialog makes all else inert, so while one is open the notices are inside it. */
export function Dialogs(): JSX.Element | null {
  if (question.value !== undefined) {
    const { title, offers } = question.value;
    return (
      <Dialog key={title} title={title} onClose={dropQuestion}>
        <div class="answers">
          {offers.map(({ label, detail, action }, at) => (
            <Button key={at} action={() => (dropQuestion(), action())}>
              {label} {detail && <small>{detail}</small>}
            </Button>
          ))}
        </div>
      </Dialog>
    );
  }
  if (pageFiles.value !== undefined) return <ScanDialog />;
  if (dialog.value === undefined) return null;
  const { title, Contents } = DIALOGS[dialog.value];
  return (
    <Dialog key={title} title={title} onClose={() => showDialog(undefined)}>
      <Contents />
    </Dialog>
  );
}
