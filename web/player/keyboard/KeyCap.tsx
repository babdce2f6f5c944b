import type { JSX } from "preact";
import type { Key, KeyboardLayout, LegendPlace } from "../../../machines/io/keyboard.ts";
import { GRAPHICS } from "./graphics.ts";
import type { KeyboardInput } from "./keyboard-input.ts";

interface KeyCapProps {
  layout: KeyboardLayout;
  of: Key;
  input: KeyboardInput;
  isDown: boolean;
  /** "now" is the key to press; "soon" is a later step of the same character. */
  light: "now" | "soon" | undefined;
  isTabStop: boolean;
  onMouseUse: () => void;
}

function Legend({ layout, of: key, place }: Pick<KeyCapProps, "layout" | "of"> & { place: LegendPlace }): JSX.Element {
  const text = key.legends[place] ?? "";
  const color = key.legendColours?.[place] ?? layout.legendColours[place] ?? layout.legendColours.main;
  // The style sheet shrinks a legend until its longest line fits.
  const lines = text.split(place === "main" && key.width < text.length / 6 ? /\s/ : "\n");
  const graphic = GRAPHICS[text];
  const letters = Math.max(...lines.map((line) => [...line].length));
  return (
    <span class={`legend ${place} ${letters > 2 ? "word" : ""}`} style={{ color, "--letters": letters }}>
      {graphic === undefined ? (
        lines.join("\n")
      ) : (
        <svg viewBox="0 0 8 8">
          <path d={graphic.fill} fill="currentColor" />
          <path d={graphic.stroke} fill="none" stroke="currentColor" />
        </svg>
      )}
    </span>
  );
}

export function KeyCap({ layout, of: key, input, isDown, light, isTabStop, onMouseUse }: KeyCapProps): JSX.Element {
  const places = (Object.keys(key.legends) as LegendPlace[]).filter((place) => key.legends[place]);
  const lift = ({ pointerId }: PointerEvent): void => input.lift(`pointer ${pointerId}`);
  return (
    <button
      type="button"
      class={`key ${isDown ? "down" : ""} ${places.map((place) => `has-${place}`).join(" ")}`}
      style={{ "--x": key.x, "--y": key.y, "--width": key.width, "--cap": key.capColour ?? layout.capColour }}
      data-key={key.id}
      data-light={light}
      aria-label={light === "now" ? `${key.id}, press next` : key.id}
      aria-pressed={key.isShift ? input.latched.value.includes(key.id) : undefined}
      tabIndex={isTabStop ? 0 : -1}
      onPointerDown={({ pointerId }) => input.press(`pointer ${pointerId}`, key)}
      onPointerUp={lift}
      onPointerLeave={lift}
      onPointerCancel={lift}
      onMouseDown={(event) => {
        event.preventDefault();
        onMouseUse();
      }}
      onContextMenu={(event) => event.preventDefault()}
      onClick={({ detail }) => {
        // A click that no pointer made comes from Enter, Space or a screen reader.
        if (detail !== 0) return;
        input.press("click", key);
        input.lift("click");
      }}
    >
      <span class="cap" aria-hidden="true">
        {places.map((place) => (
          <Legend key={place} layout={layout} of={key} place={place} />
        ))}
      </span>
    </button>
  );
}
