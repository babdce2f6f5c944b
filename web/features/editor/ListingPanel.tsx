import type { ComponentChildren, JSX } from "preact";
import { Button } from "../../ui/Button.tsx";
import { isOn, watching } from "../machines/state.ts";
import { pullFromMachine, renumber, runListing, toggleWatching } from "./actions.ts";
import { DoctorNotes } from "./DoctorNotes.tsx";
import { Editor } from "./Editor.tsx";
import { ListingHeading } from "./ListingHeading.tsx";
import { ConventionChoice, OtherMachineNote } from "./ReadingChoice.tsx";
import { listing } from "./state.ts";
import { Watch } from "./Watch.tsx";

interface ListingPanelProps {
  /** What other features can do with the listing. */
  children: ComponentChildren;
  /** What they show under the editor. */
  beside?: ComponentChildren;
  /** What they add to its toolbar. */
  tools?: ComponentChildren;
}

export function ListingPanel({ children, beside, tools }: ListingPanelProps): JSX.Element {
  const isEmpty = listing.value.text.trim() === "";
  return (
    <div class="listing-panel">
      <ListingHeading />
      <div class="toolbar small">
        <Button look="quiet" disabled={isEmpty} action={renumber}>
          Renumber
        </Button>
        <Button look="quiet" disabled={!isOn.value} action={pullFromMachine}>
          Pull from machine
        </Button>
        <Button look="quiet" pressed={watching.value} action={toggleWatching}>
          Watch
        </Button>
        {tools}
      </div>
      <OtherMachineNote />
      <Editor />
      {!isEmpty && <ConventionChoice />}
      {beside}
      {watching.value && <Watch />}
      <DoctorNotes />
      <div class="actions footer">
        <Button look="primary" icon="play" disabled={isEmpty} action={runListing}>
          Run
        </Button>
        {children}
      </div>
    </div>
  );
}
