import type { ComponentChildren, JSX } from "preact";
import { SoundCard } from "../../player/audio/sound-card.ts";
import { changeSettings, settings } from "../../storage/persistence.ts";
import { Button } from "../../ui/Button.tsx";
import { fullScreen, toggleFullScreen } from "../../ui/layout.ts";
import { changeSpeed, reset, restart, togglePause } from "./actions.ts";
import { HostKeysChoice } from "./HostKeysChoice.tsx";
import { beginRewind } from "./rewind.ts";
import { isOn, isStill, speed } from "./state.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 10];
const SPEED_LABELS: Readonly<Record<number, string | undefined>> = { 0.25: "¼×", 0.5: "½×" };

/** `children` are the buttons that choose what is under the screen. */
export function Controls({ children }: { children: ComponentChildren }): JSX.Element {
  const off = !isOn.value;
  const { sound } = settings.value;
  return (
    <div class="controls">
      <div role="group" aria-label="Running">
        <Button
          icon={isStill.value ? "play" : "pause"}
          label={isStill.value ? "Carry on" : "Pause"}
          disabled={off}
          action={togglePause}
        />
        <Button icon="reset" label="Reset" disabled={off} action={reset} />
        <Button icon="power" label="Switch off and on" disabled={off} action={restart} />
        <Button icon="history" label="Go back in time" disabled={off} action={beginRewind} />
        <select
          aria-label="Speed"
          title="Speed"
          value={speed.value}
          disabled={off}
          onChange={({ currentTarget }) => changeSpeed(Number(currentTarget.value))}
        >
          {SPEEDS.map((multiple) => (
            <option key={multiple} value={multiple}>
              {SPEED_LABELS[multiple] ?? `${multiple}×`}
            </option>
          ))}
        </select>
      </div>
      <HostKeysChoice />
      <div role="group" aria-label="Sight and sound">
        <Button
          icon={sound && SoundCard.available ? "sound" : "muted"}
          label={SoundCard.available ? "Sound" : "Sound needs HTTPS"}
          pressed={sound && SoundCard.available}
          disabled={!SoundCard.available}
          action={() => changeSettings({ sound: !sound })}
        />
        {children}
        <Button
          icon={fullScreen.value ? "shrink" : "expand"}
          label={fullScreen.value ? "Leave full screen" : "Full screen"}
          disabled={off && !fullScreen.value}
          action={toggleFullScreen}
        />
      </div>
    </div>
  );
}
