import type { JSX } from "preact";
import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import { records } from "../../storage/persistence.ts";
import { type MediumRecord, newestFirst } from "../../storage/records.ts";
import { Button } from "../../ui/Button.tsx";
import { download, pickFiles } from "../../ui/files.ts";
import { dateAndTime } from "../../ui/format.ts";
import { discardWithUndo } from "../../ui/undo.ts";
import { chooseDrive, insertMedium, runMedium } from "./actions.ts";
import { DiscFiles } from "./DiscFiles.tsx";
import { Slots } from "./Slots.tsx";
import { openDisc } from "./state.ts";

const KIND_NAMES: Record<MediumRecord["kind"], string> = {
  disc: "disc",
  cartridge: "cartridge",
  sideways: "sideways ROM",
};

function KeptMedium({ medium }: { medium: MediumRecord }): JSX.Element {
  const { id, name, machine, kind, bytes, updated, isWritten } = medium;
  const isOpen = kind === "disc" && openDisc.value === id;
  return (
    <li>
      <div class="about">
        <strong>{name}</strong>
        <small>
          {MACHINE_NAMES[machine]} {KIND_NAMES[kind]}, {isWritten && "written "}
          {dateAndTime(updated)}
        </small>
      </div>
      <div class="actions">
        {kind === "sideways" ? (
          <Button label={`Fit ${name}`} action={() => insertMedium(medium)}>
            Fit
          </Button>
        ) : (
          <Button label={`Run ${name}`} action={() => runMedium(medium)}>
            Run
          </Button>
        )}
        {kind === "disc" && (
          <Button
            look="quiet"
            label={`Files of ${name}`}
            pressed={isOpen}
            action={() => (openDisc.value = isOpen ? undefined : id)}
          >
            Files
          </Button>
        )}
        {kind === "disc" && machine === "bbc" && (
          <Button icon="disc" label={`Put ${name} in a drive`} action={() => chooseDrive(medium)} />
        )}
        <Button icon="download" label={`Download ${name}`} action={() => download(name, bytes)} />
        <Button icon="remove" label={`Delete ${name}`} action={() => discardWithUndo("media", medium)} />
      </div>
      {isOpen && <DiscFiles disc={medium} />}
    </li>
  );
}

export function DiscsPanel(): JSX.Element {
  return (
    <div class="page discs-panel">
      <Slots />
      <h2 class="rule">Your discs and cartridges</h2>
      <p class="remark">
        Drop one anywhere on the page, or{" "}
        <Button look="link" action={pickFiles}>
          open one
        </Button>
        . It is never changed: a disc that is written to turns up here as a copy.
      </p>
      <ul class="rows" aria-label="Your discs and cartridges">
        {newestFirst(records.value.media).map((medium) => (
          <KeptMedium key={medium.id} medium={medium} />
        ))}
      </ul>
    </div>
  );
}
