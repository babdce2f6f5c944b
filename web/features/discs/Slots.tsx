import type { JSX } from "preact";
import type { SlotSpec } from "../../../machines/model-row.ts";
import { Button } from "../../ui/Button.tsx";
import { front, status } from "../machines/state.ts";
import { downloadFromSlot, emptySlot, insertBlankDisc } from "./actions.ts";

function Slot({ slot }: { slot: SlotSpec }): JSX.Element {
  const { id, kind, title } = slot;
  const name: string | undefined = status.media.value[id];
  return (
    <li>
      <div class="about">
        <small>{title}</small>
        {name === undefined ? <em>Empty</em> : <strong>{name}</strong>}
      </div>
      <div class="actions">
        {kind === "disc" && (
          <Button look="quiet" label={`Blank disc in ${title}`} action={() => insertBlankDisc(id)}>
            Blank disc
          </Button>
        )}
        {name !== undefined && kind === "disc" && (
          <Button icon="download" label={`Download the disc in ${title}`} action={() => downloadFromSlot(slot)} />
        )}
        {name !== undefined && <Button icon="eject" label={`Take ${name} out`} action={() => emptySlot(slot)} />}
      </div>
    </li>
  );
}

/** The drives of the machine in front, and whatever else is plugged into it. */
export function Slots(): JSX.Element | null {
  const { name, machine, spec } = front.value;
  const shown = spec.value.slots.filter(({ id, kind }) => kind === "disc" || id in status.media.value);
  const couldHaveDrives = machine === "bbc" && !shown.some(({ kind }) => kind === "disc");
  if (shown.length === 0 && !couldHaveDrives) return null;
  return (
    <>
      <h2 class="rule">In the {name}</h2>
      <ul class="rows" aria-label={`In the ${name}`}>
        {couldHaveDrives && (
          <li>
            <p class="remark">It gets its drives with its first disc, and is then switched off and on.</p>
            <Button action={() => insertBlankDisc()}>Blank disc</Button>
          </li>
        )}
        {shown.map((slot) => (
          <Slot key={slot.id} slot={slot} />
        ))}
      </ul>
    </>
  );
}
