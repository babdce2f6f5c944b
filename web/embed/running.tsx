import { signal } from "@preact/signals";
import { type JSX, render } from "preact";
import { resolveSpec } from "../../machines/spec.ts";
import { AMSTRAD_ACKNOWLEDGEMENT } from "../../roms-loader/sockets.ts";
import { nameOf } from "../../tapes/common/config.ts";
import { SoundCard } from "../player/audio/sound-card.ts";
import { messageOf } from "../player/errors.ts";
import { watchGamepads } from "../player/input/gamepad.ts";
import { HostInput } from "../player/input/host-input.ts";
import { KeyboardInput } from "../player/keyboard/keyboard-input.ts";
import keyboardStyles from "../player/keyboard/keyboard.css?inline";
import { Keyboard } from "../player/keyboard/Keyboard.tsx";
import { Player, type PlayerEvent } from "../player/player.ts";
import screenStyles from "../player/screen/screen.css?inline";
import { Screen } from "../player/screen/Screen.tsx";
import { Announcements, ScreenText } from "../player/screen/ScreenText.tsx";
import { statusSignals } from "../player/status-signals.ts";
import type { EmbedRequest } from "./attributes.ts";
import { prepare } from "./prepare.ts";

export interface RunningMachine {
  readonly screenText: readonly string[];
  /** Out of sight it stands still. */
  setInView(isInView: boolean): void;
  focus(): void;
}

interface StartOptions {
  readonly site: string;
  readonly request: EmbedRequest;
  readonly root: ShadowRoot;
  /** Where it is to be shown. */
  readonly stage: HTMLElement;
  /** Stops it, and its worker. */
  readonly signal: AbortSignal;
  readonly onFailure: (problem: unknown) => void;
}

const sheet = new CSSStyleSheet();
sheet.replaceSync(screenStyles + keyboardStyles);

/** Every element on a page plays through one. */
let soundCard: SoundCard | undefined;
/** That of the element which has the focus. */
let focusedInput: HostInput | undefined;
watchGamepads((joystick) => focusedInput?.moveJoystick(joystick));
addEventListener("paste", (event) => focusedInput?.paste(event));

export async function startMachine({
  site,
  request,
  root,
  stage,
  signal: stopped,
  onFailure,
}: StartOptions): Promise<RunningMachine> {
  const { config, roms, start } = await prepare(site, request, stopped);
  stopped.throwIfAborted();
  const remark = signal("");
  const onEvent = (event: PlayerEvent): void => {
    if (event.type === "died") onFailure(event.reason);
    else if (event.type === "error") remark.value = messageOf(event.error);
    else if (event.type === "hint" || event.type === "problem") remark.value = event.message;
  };
  const player = new Player({ config, roms, onEvent });
  const targets = { front: signal(player), all: signal([player]) };
  const [hostInput, keyboardInput, status] = [
    new HostInput(targets),
    new KeyboardInput(targets),
    statusSignals(targets.front),
  ];
  const focus = (): void => stage.querySelector<HTMLElement>(".screen-area")?.focus({ preventScroll: true });

  let isInView = false;
  const pace = (): void => {
    const speed = isInView && !document.hidden ? 1 : 0;
    player.send((worker) => worker.control({ speed, sound: true, fastLoading: true, watching: false }));
  };
  document.addEventListener("visibilitychange", pace, { signal: stopped });

  // It is silent until the reader has turned to it.
  let hasSound = false;
  const wakeSound = (): void => {
    if (!SoundCard.available) return;
    (soundCard ??= new SoundCard()).wake();
    if (!hasSound) player.connectSound(soundCard);
    hasSound = true;
  };
  for (const gesture of ["pointerup", "keydown"]) stage.addEventListener(gesture, wakeSound, { capture: true });

  const leave = (): void => {
    if (focusedInput === hostInput) focusedInput = undefined;
    hostInput.releaseAll();
  };
  stopped.addEventListener("abort", () => {
    leave();
    player.close();
    render(null, stage);
  });

  const runAgain = (): void => {
    remark.value = "";
    player.request(start).catch(onFailure);
    focus();
  };
  const keyDown = (event: KeyboardEvent): void => {
    hostInput.keyDown(event, "symbols");
    // The page's own shortcuts are not to see what is typed here.
    if (event.defaultPrevented) event.stopPropagation();
  };

  function View(): JSX.Element {
    const current = status.config.value ?? config;
    return (
      <>
        <div
          class="screen-area"
          role="application"
          aria-label={`${nameOf(current)}. Your keys go to it; press Tab to leave.`}
          tabIndex={0}
          onKeyDown={keyDown}
          onKeyUp={(event) => hostInput.keyUp(event)}
          onFocus={() => (focusedInput = hostInput)}
          onBlur={leave}
        >
          <Screen player={player} />
        </div>
        <div class="visually-hidden">
          <ScreenText config={current} player={player} testId="screen-text" />
          <Announcements player={player} />
        </div>
        {request.hasKeyboard && (
          <Keyboard spec={resolveSpec(current)} input={keyboardInput} status={status} onMouseUse={focus} />
        )}
        <p class="remark" role="status">
          {remark}
        </p>
        {current.machine === "spectrum" && <p class="acknowledgement">{AMSTRAD_ACKNOWLEDGEMENT}</p>}
        <button type="button" class="again" onClick={runAgain}>
          Run again
        </button>
      </>
    );
  }

  await player.request(start);
  root.adoptedStyleSheets = [sheet, ...root.adoptedStyleSheets.filter((other) => other !== sheet)];
  stage.replaceChildren();
  render(<View />, stage);
  return {
    get screenText() {
      return player.status.peek().screen;
    },
    setInView(now) {
      isInView = now;
      pace();
    },
    focus() {
      focus();
      wakeSound();
    },
  };
}
