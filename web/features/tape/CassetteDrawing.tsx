import type { JSX } from "preact";
import { status } from "../machines/state.ts";

const HUB_RADIUS = 17;
const FULL_RADIUS = 43;

/** The tape on a reel covers an area in proportion to its length. */
function Reel({ x, share }: { x: number; share: number }): JSX.Element {
  const radius = Math.sqrt(HUB_RADIUS ** 2 + share * (FULL_RADIUS ** 2 - HUB_RADIUS ** 2));
  return (
    <>
      <circle class="wound" cx={x} cy="96" r={radius} clip-path="url(#cassette-window)" />
      <circle class="hub" cx={x} cy="96" r="15" />
      <circle class="teeth" cx={x} cy="96" r="9.55" />
    </>
  );
}

export function CassetteDrawing(): JSX.Element {
  const { cassette, deck } = status;
  const played = Math.min(1, deck.value.seconds / (cassette.value?.seconds || 1));
  return (
    <div class={`cassette ${cassette.value ? "" : "absent"} ${deck.value.moving ? "moving" : ""}`}>
      <svg viewBox="0 0 320 200" aria-hidden="true">
        <clipPath id="cassette-window">
          <rect x="72" y="74" width="176" height="44" rx="22" />
        </clipPath>
        <rect class="shell" width="320" height="200" rx="10" />
        <path class="label" d="M26 14h268l8 8v124H18V22z" />
        <path class="band" d="M18 124h284v12H18z" />
        <path class="ruling" d="M34 58h252" />
        <rect class="window" x="72" y="74" width="176" height="44" rx="22" />
        <Reel x={96} share={1 - played} />
        <Reel x={224} share={played} />
        <path class="foot" d="M58 200l13-40h178l13 40z" />
        <path class="holes" d="M90 186h.1M122 181h.1M198 181h.1M230 186h.1" />
      </svg>
      <h2>{cassette.value?.name ?? "No tape in the deck"}</h2>
    </div>
  );
}
