import type { JSX } from "preact";
import { LibraryPanel } from "../features/library/LibraryPanel.tsx";
import { Acknowledgement } from "../features/roms/Acknowledgement.tsx";
import { TapePanel } from "../features/tape/TapePanel.tsx";
import { narrow, showTab, type Tab, tab } from "../ui/layout.ts";
import { ListingTab } from "./ListingTab.tsx";

const TITLES: Record<Tab, string> = { machine: "Machine", library: "Library", listing: "Listing", tape: "Tape" };
const PANELS = { library: LibraryPanel, listing: ListingTab, tape: TapePanel };

export function Tabs(): JSX.Element {
  const names = (Object.keys(TITLES) as Tab[]).filter((name) => narrow.value || name !== "machine");
  return (
    <nav class="tabs" aria-label="Panels">
      {names.map((name) => (
        <button key={name} type="button" aria-pressed={tab.value === name} onClick={() => showTab(name)}>
          {TITLES[name]}
        </button>
      ))}
    </nav>
  );
}

export function Panel(): JSX.Element | null {
  if (tab.value === "machine") return null;
  const Contents = PANELS[tab.value];
  return (
    <section class="panel" aria-label={TITLES[tab.value]}>
      <Contents />
      {tab.value === "library" && <Acknowledgement />}
    </section>
  );
}
