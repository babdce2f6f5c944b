import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MACHINE_NAMES, type MachineId } from "../../../tapes/common/machine-id.ts";
import { chooseMachine, revive } from "../../actions/machines.ts";
import { allFive, faults, machine, paused, stations, statuses } from "../../state.ts";
import { Button } from "../Button.tsx";
import { RomsWanted } from "./RomsWanted.tsx";

const BUSY_LABELS = { booting: undefined, typing: "Typing", loading: "Loading", saving: "Saving" };

/** The canvas belongs to the machine's worker and outlives this component, which only shows it. */
function Picture({ id, canvas }: { id: MachineId; canvas: HTMLCanvasElement }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(canvas), [canvas]);
  const { shape, busyWith, spelling } = statuses.value[id] ?? {};
  const aspect = shape && (shape.width * shape.pixelAspect) / shape.height;
  const label = paused.value ? "Paused" : busyWith && BUSY_LABELS[busyWith];
  return (
    <div class="television" style={{ "--aspect": aspect }}>
      <div ref={holder} class="tube" />
      {label && <span class={`badge ${paused.value ? "" : "busy"}`}>{label}</span>}
      {spelling && <code class="badge spelling">{spelling.toUpperCase()}…</code>}
    </div>
  );
}

function Contents({ id }: { id: MachineId }): JSX.Element | null {
  const link = stations.value[id];
  if (link !== undefined) return <Picture id={id} canvas={link.canvas} />;
  if (faults.value[id] !== undefined) {
    return (
      <div class="placard" role="alert">
        <h2>The {MACHINE_NAMES[id]} has stopped</h2>
        <p>It was not your doing: {faults.value[id]}. Your listings and tapes are safe.</p>
        <Button look="primary" icon="power" action={() => revive(id)}>
          Switch it on again
        </Button>
      </div>
    );
  }
  if (!allFive.value) return <RomsWanted id={id} />;
  return (
    <div class="placard vacant">
      <Button action={() => chooseMachine(id)} label={`Add the ${MACHINE_NAMES[id]}'s ROMs`}>
        Add its ROMs
      </Button>
    </div>
  );
}

export function Screen({ id }: { id: MachineId }): JSX.Element {
  return (
    <div class="screen" data-machine={id}>
      <div class="room">
        <Contents id={id} />
      </div>
      {allFive.value && (
        <Button look="quiet" pressed={machine.value === id} action={() => chooseMachine(id, true)}>
          {MACHINE_NAMES[id]}
        </Button>
      )}
    </div>
  );
}
