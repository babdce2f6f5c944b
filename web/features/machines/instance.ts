import { computed, signal, type Signal } from "@preact/signals";
import { resolveSpec } from "../../../machines/spec.ts";
import type { MachineConfig } from "../../../tapes/common/config.ts";
import type { MachineId } from "../../../tapes/common/machine-id.ts";
import type { Player, PlayerJob } from "../../player/player.ts";
import { WorkingCopy } from "../../storage/working-copy.ts";

/** A place on the page for one machine. It has a player once it has been shown, if it has its ROMs. */
export class MachineInstance {
  /** Names it in what a tab remembers. */
  readonly key: string;
  readonly player = signal<Player | undefined>(undefined);
  /** Why its worker died, if it has. */
  readonly fault = signal<string | undefined>(undefined);
  /** What its next player is to be. */
  readonly startConfig: Signal<MachineConfig>;
  /** What it is now. */
  readonly config = computed(() => this.player.value?.status.value.config ?? this.startConfig.value);
  readonly spec = computed(() => resolveSpec(this.config.value));
  /** What it is to do as soon as it has its ROMs. */
  awaitingRoms: PlayerJob | undefined = undefined;
  /** Where it is saved as it goes. */
  session = new WorkingCopy("sessions");

  constructor(key: string, config: MachineConfig) {
    this.key = key;
    this.startConfig = signal(config);
  }

  get machine(): MachineId {
    return this.startConfig.peek().machine;
  }

  get name(): string {
    return this.spec.value.name;
  }
}
