import type { JSX } from "preact";
import { Controls } from "../features/machines/Controls.tsx";
import { RewindBar } from "../features/machines/RewindBar.tsx";
import { Screens } from "../features/machines/Screens.tsx";
import { rewinding } from "../features/machines/state.ts";
import { Caption } from "./Caption.tsx";
import { Keys, KeysButtons } from "./Keys.tsx";

export function Stage(): JSX.Element {
  return (
    <section class="stage" aria-label="Machine">
      <Screens />
      {rewinding.value === undefined ? (
        <Controls>
          <KeysButtons />
        </Controls>
      ) : (
        <RewindBar {...rewinding.value} />
      )}
      <Caption />
      <Keys />
    </section>
  );
}
