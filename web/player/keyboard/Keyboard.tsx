import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Key, Lamp } from "../../../machines/io/keyboard.ts";
import type { MachineSpec } from "../../../machines/spec.ts";
import type { StatusSignals } from "../status-signals.ts";
import type { KeyboardInput } from "./keyboard-input.ts";
import { KeyCap } from "./KeyCap.tsx";

const DIRECTIONS: Readonly<Record<string, readonly [number, number] | undefined>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The one key to press now, and those that follow it for the same character. */
export interface LitKeys {
  readonly now: readonly string[];
  readonly soon: readonly string[];
}

interface KeyboardProps {
  spec: MachineSpec;
  input: KeyboardInput;
  status: Pick<StatusSignals, "pressed" | "lamps">;
  lit?: LitKeys;
  /** A click does not take the focus, which belongs with the machine. */
  onMouseUse: () => void;
}

/** The nearest key that lies in a direction, along its own row if the direction is sideways. */
function neighbour(keys: readonly Key[], from: Key, [across, down]: readonly [number, number]): Key {
  const offset = (key: Key): [number, number] => [key.x + key.width / 2 - from.x - from.width / 2, key.y - from.y];
  const ahead = keys.filter((key) =>
    down === 0 ? key.y === from.y && offset(key)[0] * across > 0 : offset(key)[1] * down > 0,
  );
  const distance = (key: Key): number => Math.abs(offset(key)[0]) + 100 * Math.abs(offset(key)[1]);
  return ahead.toSorted((a, b) => distance(a) - distance(b))[0] ?? from;
}

function LampLight({ lamp, input, status }: Pick<KeyboardProps, "input" | "status"> & { lamp: Lamp }): JSX.Element {
  const { id, x, y, chord } = lamp;
  const isLit = status.lamps.value.includes(id);
  const look = { class: `lamp ${isLit ? "lit" : ""}`, style: { "--x": x, "--y": y }, title: id };
  if (chord === undefined) return <span {...look} role="img" aria-label={`${id} lamp, ${isLit ? "on" : "off"}`} />;
  return (
    <button {...look} type="button" aria-label={`${id} lamp`} aria-pressed={isLit} onClick={() => input.tap(chord)} />
  );
}

/** A machine's own keyboard. It is one stop for Tab, and the arrow keys move about it. */
export function Keyboard({ spec, input, status, lit, onMouseUse }: KeyboardProps): JSX.Element {
  const layout = spec.keyboard;
  const { keys, lamps } = layout;
  const focused = useSignal("");
  const tabStop = keys.find(({ id }) => id === focused.value) ?? keys[0];
  const { now, soon } = lit ?? { now: [], soon: [] };
  const boxes = [...keys, ...lamps.map((lamp) => ({ ...lamp, width: 0.5 }))];
  const style = {
    "--columns": Math.max(...boxes.map(({ x, width }) => x + width)),
    "--rows": Math.max(...keys.map(({ y }) => y + 1), ...lamps.map(({ y }) => y + 0.5)),
    "--case": layout.caseColour,
  };
  const printedCase = keys.some(({ legends }) => legends.above !== undefined || legends.below !== undefined);

  const moveFocus = (event: KeyboardEvent & { currentTarget: HTMLElement }): void => {
    const direction = DIRECTIONS[event.key];
    if (direction === undefined) return;
    event.preventDefault();
    const key = neighbour(keys, tabStop, direction);
    focused.value = key.id;
    event.currentTarget.querySelectorAll<HTMLElement>(".key")[keys.indexOf(key)].focus();
  };

  return (
    <div class={`keyboard ${printedCase ? "printed-case" : ""}`} style={style}>
      <div class="keys" role="toolbar" aria-label={`${spec.name} keyboard`} onKeyDown={moveFocus}>
        {keys.map((key) => (
          <KeyCap
            key={key.id}
            layout={layout}
            of={key}
            isDown={status.pressed.value.includes(key.id)}
            input={input}
            onMouseUse={onMouseUse}
            light={now.includes(key.id) ? "now" : soon.includes(key.id) ? "soon" : undefined}
            isTabStop={key === tabStop}
          />
        ))}
        {lamps.map((lamp) => (
          <LampLight key={lamp.id} lamp={lamp} input={input} status={status} />
        ))}
      </div>
    </div>
  );
}
