import type { JSX } from "preact";
import { instances } from "../features/machines/state.ts";
import { OptionsDialog } from "../features/options/OptionsDialog.tsx";
import { RomsDialog } from "../features/roms/RomsDialog.tsx";
import { ScanDialog } from "../features/scan/Scanning.tsx";
import { pageFiles } from "../features/scan/state.ts";
import { ShareDialog } from "../features/share/ShareDialog.tsx";
import { SnapshotsDialog } from "../features/snapshots/SnapshotsDialog.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { dialog, dropQuestion, question, showDialog } from "../ui/dialogs.ts";

const DIALOGS = {
  snapshots: { title: "Snapshots", Contents: SnapshotsDialog },
  roms: { title: "ROMs", Contents: () => <RomsDialog chosen={instances.map(({ config }) => config.value)} /> },
  share: { title: "Share", Contents: ShareDialog },
  options: { title: "Options", Contents: OptionsDialog },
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
