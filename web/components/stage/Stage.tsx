import type { JSX } from "preact";
import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import { MACHINE_ELEMENT } from "../../actions/page.ts";
import { allFive, machine, rewinding, settings, shownMachines, stations } from "../../state.ts";
import { Keyboard } from "../keyboard/Keyboard.tsx";
import { Caption } from "./Caption.tsx";
import { Controls } from "./Controls.tsx";
import { RewindBar } from "./RewindBar.tsx";
import { Screen } from "./Screen.tsx";
import { ScreenText } from "./ScreenText.tsx";

export function Stage(): JSX.Element {
  const name = allFive.value ? "All five machines" : MACHINE_NAMES[machine.value];
  const takesKeys = shownMachines.value.some((id) => stations.value[id] !== undefined);
  return (
    <section class="stage" aria-label="Machine">
      <div
        id={MACHINE_ELEMENT}
        class={`screens ${allFive.value ? "five" : ""} ${settings.value.crt ? "crt" : ""}`}
        // A screen reader passes keys to an application, where it would otherwise keep them for itself.
        role={takesKeys ? "application" : "group"}
        aria-label={takesKeys ? `${name}. Your keys go to it; press Tab to leave.` : name}
        tabIndex={0}
      >
        {shownMachines.value.map((id) => (
          <Screen key={id} id={id} />
        ))}
        {allFive.value && (
          <p class="aside">One listing, five BASICs. Whatever you run or type goes to every machine that is on.</p>
        )}
      </div>
      <ScreenText />
      {rewinding.value === undefined ? <Controls /> : <RewindBar {...rewinding.value} />}
      <Caption />
      {settings.value.keyboard && <Keyboard />}
    </section>
  );
}
