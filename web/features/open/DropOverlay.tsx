import type { JSX } from "preact";
import { dragging } from "./actions.ts";

export function DropOverlay(): JSX.Element | null {
  if (!dragging.value) return null;
  return (
    <div class="drop-overlay">
      <p>Drop a listing or a picture of one, a tape, a disc, a cartridge, a snapshot, ROMs, a book or a backup.</p>
    </div>
  );
}
