import type { JSX } from "preact";
import { DropOverlay } from "../features/open/DropOverlay.tsx";
import { isDialogOpen } from "../ui/dialogs.ts";
import { tab } from "../ui/layout.ts";
import { NoticeList } from "../ui/NoticeList.tsx";
import { Dialogs } from "./Dialogs.tsx";
import { Header } from "./Header.tsx";
import { Panel, Tabs } from "./Panel.tsx";
import { Stage } from "./Stage.tsx";

export function App(): JSX.Element {
  return (
    <>
      <Header />
      <main class="workspace" data-tab={tab.value}>
        <Tabs />
        <Panel />
        <Stage />
        {!isDialogOpen.value && <NoticeList />}
      </main>
      <Dialogs />
      <DropOverlay />
    </>
  );
}
