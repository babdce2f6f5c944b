import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { keysToLight } from "../features/lesson/actions.ts";
import { frontProgram } from "../features/library/state.ts";
import { front, hostInput, isOn, keyboardInput, status } from "../features/machines/state.ts";
import { JOYSTICK, padForDescription } from "../player/input/pad.ts";
import { TouchPad } from "../player/input/TouchPad.tsx";
import { Keyboard } from "../player/keyboard/Keyboard.tsx";
import { changeSettings, settings } from "../storage/persistence.ts";
import { Button } from "../ui/Button.tsx";
import { focusMachine, fullScreen, hasTouch } from "../ui/layout.ts";

/** Whether the user has asked for the pad or against it, and with which program. */
const padChoice = signal<{ readonly isWanted: boolean; readonly fingerprint: number | undefined } | undefined>(
  undefined,
);
/** Someone with a keyboard of their own wants the whole screen for the picture, until they say otherwise. */
const keyboardInFullScreen = signal<boolean | undefined>(undefined);

const asksYesOrNo = computed(() => status.screen.value.some((row) => /\bY ?\/ ?N\b/i.test(row)));

const programPad = computed(() => {
  const described = frontProgram.value?.program.keys;
  const pad = described === undefined ? status.pad.value : padForDescription(described);
  if (pad === undefined || !asksYesOrNo.value || pad.buttons.some((key) => /y/i.test(key))) return pad;
  return { ...pad, buttons: [...pad.buttons, "y", "n"] };
});

const canPlay = computed(
  () => hasTouch.value && isOn.value && !status.wantsText.value && status.lesson.value === undefined,
);

const showsPad = computed(() => {
  const choice = padChoice.value;
  const isChosen = choice !== undefined && choice.fingerprint === status.fingerprint.value;
  return canPlay.value && (isChosen ? choice.isWanted : programPad.value !== undefined);
});

const showsKeyboard = computed(
  () =>
    !showsPad.value && (fullScreen.value ? (keyboardInFullScreen.value ?? hasTouch.value) : settings.value.keyboard),
);

function choosePad(isWanted: boolean): void {
  padChoice.value = { isWanted, fingerprint: status.fingerprint.value };
}

function toggleKeyboard(): void {
  const keyboard = !showsKeyboard.value;
  if (showsPad.value) choosePad(false);
  if (fullScreen.value) keyboardInFullScreen.value = keyboard;
  else changeSettings({ keyboard });
}

/** The toolbar's buttons for what is under the screen. */
export function KeysButtons(): JSX.Element {
  return (
    <>
      {hasTouch.value && (
        <Button
          icon="pad"
          label="Show the game pad"
          pressed={showsPad.value}
          disabled={!canPlay.value}
          action={() => choosePad(!showsPad.value)}
        />
      )}
      <Button icon="keyboard" label="Show the keyboard" pressed={showsKeyboard.value} action={toggleKeyboard} />
    </>
  );
}

/** The machine's keyboard or, on a touch screen while a game is running, just the keys that it is played with. */
export function Keys(): JSX.Element | null {
  if (showsPad.value) return <TouchPad pad={programPad.value ?? JOYSTICK} input={hostInput} />;
  if (!showsKeyboard.value) return null;
  return (
    <Keyboard
      spec={front.value.spec.value}
      input={keyboardInput}
      status={status}
      lit={keysToLight.value}
      onMouseUse={focusMachine}
    />
  );
}
