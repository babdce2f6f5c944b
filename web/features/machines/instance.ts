import { computed, signal, type Signal } from "@preact/signals";
import { resolveSpec, withoutUsualOptions } from "../../../machines/spec.ts";
import type { MachineConfig, MachineOptions } from "../../../tapes/common/config.ts";
import type { MachineId } from "../../../tapes/common/machine-id.ts";
import type { Player, PlayerJob } from "../../player/player.ts";
import { WorkingCopy } from "../../storage/working-copy.ts";

export type IsReplaced = () => boolean;

/** A tape, a disc or a program that can be run again on another model. */
export interface Source {
  readonly key: string;
  /** It takes a while to get ready, and then gives way if the machine has been given something else. */
  readonly runAgain: (isReplaced: IsReplaced) => Promise<void>;
}

/** A place on the page for one machine. It has a player once it has been shown, if it has its ROMs. */
export class MachineInstance {
  /** Names it in what a tab remembers. */
  readonly key: string;
  readonly player = signal<Player | undefined>(undefined);
  /** Why its worker died, if it has. */
  readonly fault = signal<string | undefined>(undefined);
  /** What it is, or is about to be. */
  readonly fitted: Signal<MachineConfig>;
  readonly config = computed(() => withoutUsualOptions(this.fitted.value));
  readonly spec = computed(() => resolveSpec(this.config.value));
  /** The job that will make it so. Until that is done, its player still reports the machine that it replaces. */
  starting: PlayerJob | undefined = undefined;
  /** What it was last given to run, and what the user has since chosen for that. */
  source: (Source & { readonly insisted: MachineOptions }) | undefined = undefined;
  /** What it is to do as soon as it has its ROMs. */
  awaitingRoms: PlayerJob | undefined = undefined;
  /** Where it is saved as it goes. */
  session = new WorkingCopy("sessions");

  constructor(key: string, config: MachineConfig) {
    this.key = key;
    this.fitted = signal(config);
  }

  get machine(): MachineId {
    return this.fitted.peek().machine;
  }

  get name(): string {
    return this.spec.value.name;
  }
}
