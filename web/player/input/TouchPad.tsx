import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Joystick } from "../../../machines/machine.ts";
import type { HostInput } from "./host-input.ts";
import type { Pad } from "./pad.ts";

/** A character to hold down, or a push on the joystick. */
type Action = string | Partial<Joystick>;

/** In the order of a pad's cross, and then the corners, which only a joystick has. */
const DIRECTIONS = [
  { name: "Left", arrow: "◀", x: -1, y: 0 },
  { name: "Right", arrow: "▶", x: 1, y: 0 },
  { name: "Up", arrow: "▲", x: 0, y: -1 },
  { name: "Down", arrow: "▼", x: 0, y: 1 },
  { name: "Up and left", arrow: "", x: -1, y: -1 },
  { name: "Up and right", arrow: "", x: 1, y: -1 },
  { name: "Down and left", arrow: "", x: -1, y: 1 },
  { name: "Down and right", arrow: "", x: 1, y: 1 },
];
const KEY_NAMES: Readonly<Record<string, string | undefined>> = { " ": "Space", "\n": "Enter" };

const nameOf = (key: string): string => KEY_NAMES[key] ?? key.toUpperCase();

/** Large buttons for thumbs, which can slide from one to the next. */
export function TouchPad({ pad, input }: { pad: Pad; input: HostInput }): JSX.Element {
  const held = useSignal<ReadonlyMap<number, { name: string; action: Action }>>(new Map());

  const change = (pointer: number, now?: { name: string; action: Action }): void => {
    const [before, all] = [held.value.get(pointer), new Map(held.value)];
    if (before?.name === now?.name) return;
    if (now === undefined) all.delete(pointer);
    else all.set(pointer, now);
    held.value = all;
    if (typeof before?.action === "string") input.release(`pad ${pointer}`);
    if (typeof now?.action === "string") input.press(`pad ${pointer}`, now.action);
    if (typeof (now ?? before)?.action === "string") return;
    const pushes = [...all.values()].filter(({ action }) => typeof action !== "string").map(({ action }) => action);
    input.moveJoystick(Object.assign({ x: 0, y: 0, fire: false }, ...pushes));
  };
  const liftAll = (): void => held.value.forEach((_, pointer) => change(pointer));
  // A button that goes away under a thumb is never told that the thumb has lifted.
  useEffect(() => liftAll, [JSON.stringify(pad)]);

  const button = (name: string, action: Action, legend: ComponentChildren, style = {}): JSX.Element => {
    const press = ({ pointerId, buttons }: PointerEvent): void =>
      void (buttons > 0 && change(pointerId, { name, action }));
    const lift = ({ pointerId }: PointerEvent): void => change(pointerId);
    const isDown = [...held.value.values()].some((each) => each.name === name);
    return (
      <button
        key={name}
        type="button"
        class={isDown ? "down" : ""}
        style={style}
        aria-label={name}
        onPointerDown={(event) => {
          (event.target as Element).releasePointerCapture(event.pointerId);
          press(event);
        }}
        onPointerEnter={press}
        onPointerUp={lift}
        onPointerLeave={lift}
        onPointerCancel={lift}
        onContextMenu={(event) => event.preventDefault()}
        // A click that no pointer made comes from Enter, Space or a screen reader.
        onClick={({ detail }) => detail === 0 && (change(-1, { name, action }), change(-1))}
      >
        {legend}
      </button>
    );
  };

  const isJoystick = pad.cross.length + pad.buttons.length === 0;
  const isSideways = pad.cross.every((key, at) => (key !== undefined) === at < 2) && pad.cross.length > 0;
  const cross = DIRECTIONS.flatMap(({ name, arrow, x, y }, at) => {
    const [key, place] = [pad.cross[at], { gridColumn: `${x + 2}`, gridRow: `${y + 2}` }];
    if (isJoystick) return button(name, { x, y }, arrow, place);
    return key === undefined ? [] : button(nameOf(key), key, nameOf(key), isSideways ? {} : place);
  });
  return (
    <div class="pad" role="group" aria-label={isJoystick ? "Joystick" : "Game keys"}>
      {cross.length > 0 && <div class={`cross ${isSideways ? "sideways" : ""}`}>{cross}</div>}
      <div class={`buttons ${pad.buttons.length > 4 ? "many" : ""}`}>
        {isJoystick
          ? button("Fire", { fire: true }, "Fire")
          : pad.buttons.map((key) => button(nameOf(key), key, nameOf(key)))}
      </div>
    </div>
  );
}
