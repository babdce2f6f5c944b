import type { ReadonlySignal } from "@preact/signals";
import type { Player } from "../player.ts";

/** Where a person's keys go just now. */
export interface InputTargets {
  /** The player whose keyboard is drawn. */
  readonly front: ReadonlySignal<Player | undefined>;
  /** Every player that takes keys, with that one among them. */
  readonly all: ReadonlySignal<readonly Player[]>;
}
