import { computed, type ReadonlySignal } from "@preact/signals";
import type { Player } from "./player.ts";
import { type Status, SWITCHED_OFF } from "./protocol.ts";

export type StatusSignals = { readonly [Field in keyof Status]: ReadonlySignal<Status[Field]> };

/** One signal for each field of a player's status, so that a component wakes only for what it shows. */
export function statusSignals(player: ReadonlySignal<Player | undefined>): StatusSignals {
  const fields = Object.keys(SWITCHED_OFF) as (keyof Status)[];
  const signals = fields.map((field) => [field, computed(() => (player.value?.status.value ?? SWITCHED_OFF)[field])]);
  return Object.fromEntries(signals);
}
