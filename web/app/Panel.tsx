import type { JSX } from "preact";
import { areMediaInUse, mediaTitle } from "../features/discs/state.ts";
import { LibraryPanel } from "../features/library/LibraryPanel.tsx";
import { Acknowledgement } from "../features/roms/Acknowledgement.tsx";
import { narrow, showTab, type Tab, tab } from "../ui/layout.ts";
import { lazy } from "../ui/lazy.tsx";

const TITLES: Record<Tab, string> = {
  machine: "Machine",
  library: "Library",
  listing: "Listing",
  tape: "Tape",
  discs: "Discs",
};
const PANELS = {
  library: LibraryPanel,
  listing: lazy(async () => (await import("./ListingTab.tsx")).ListingTab),
  tape: lazy(async () => (await import("../features/tape/TapePanel.tsx")).TapePanel),
  discs: lazy(async () => (await import("../features/discs/DiscsPanel.tsx")).DiscsPanel),
};

export function Tabs(): JSX.Element {
  const isShown = (name: Tab): boolean =>
    name === "machine" ? narrow.value : name !== "discs" || areMediaInUse.value || tab.value === name;
  const names = (Object.keys(TITLES) as Tab[]).filter(isShown);
  return (
    <nav class="tabs" aria-label="Panels">
      {names.map((name) => (
        <button key={name} type="button" aria-pressed={tab.value === name} onClick={() => showTab(name)}>
          {name === "discs" ? mediaTitle.value : TITLES[name]}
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
