import type { JSX } from "preact";
import { keysToLight } from "../features/lesson/actions.ts";
import { Controls } from "../features/machines/Controls.tsx";
import { RewindBar } from "../features/machines/RewindBar.tsx";
import { Screens } from "../features/machines/Screens.tsx";
import { front, keyboardInput, rewinding, status } from "../features/machines/state.ts";
import { Keyboard } from "../player/keyboard/Keyboard.tsx";
import { settings } from "../storage/persistence.ts";
import { focusMachine } from "../ui/layout.ts";
import { Caption } from "./Caption.tsx";

export function Stage(): JSX.Element {
  return (
    <section class="stage" aria-label="Machine">
      <Screens />
      {rewinding.value === undefined ? <Controls /> : <RewindBar {...rewinding.value} />}
      <Caption />
      {settings.value.keyboard && (
        <Keyboard
          spec={front.value.spec.value}
          input={keyboardInput}
          status={status}
          lit={keysToLight.value}
          onMouseUse={focusMachine}
        />
      )}
    </section>
  );
}
