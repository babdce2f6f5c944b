import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Player } from "../player.ts";

const BUSY_LABELS = { booting: undefined, typing: "Typing", loading: "Loading", saving: "Saving" };

/** The canvas belongs to the machine's worker and outlives this component, which only shows it. */
export function Screen({ player, isPaused = false }: { player: Player; isPaused?: boolean }): JSX.Element {
  const { canvas } = player;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(canvas), [canvas]);
  const { shape, busyWith, spelling } = player.status.value;
  const aspect = shape && (shape.width * shape.pixelAspect) / shape.height;
  const label = isPaused ? "Paused" : busyWith && BUSY_LABELS[busyWith];
  return (
    <div class="television" style={{ "--aspect": aspect }}>
      <div ref={holder} class="screen-glass" />
      {label && <span class={`badge ${isPaused ? "" : "busy"}`}>{label}</span>}
      {spelling && <code class="badge spelling">{spelling.toUpperCase()}…</code>}
    </div>
  );
}
