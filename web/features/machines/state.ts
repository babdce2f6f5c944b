import { computed, signal } from "@preact/signals";
import { MACHINE_IDS, type MachineId } from "../../../tapes/common/machine-id.ts";
import { HostInput } from "../../player/input/host-input.ts";
import { KeyboardInput } from "../../player/keyboard/keyboard-input.ts";
import { statusSignals } from "../../player/status-signals.ts";
import { settings } from "../../storage/persistence.ts";
import { MachineInstance } from "./instance.ts";

/** The page has one of each family. Each stands still while it is out of sight. */
export const instances = MACHINE_IDS.map((machine) => new MachineInstance(machine, { machine, options: {} }));

export function instanceOf(family: MachineId): MachineInstance {
  return instances[MACHINE_IDS.indexOf(family)];
}

/** The family of the machine in front, whose keyboard and dialect are in use. */
export const machine = computed(() => settings.value.machine);
export const front = computed(() => instanceOf(machine.value));
export const frontPlayer = computed(() => front.value.player.value);
export const allFive = signal(false);
export const shownInstances = computed(() => (allFive.value ? instances : [front.value]));
export const shownPlayers = computed(() => shownInstances.value.flatMap(({ player }) => player.value ?? []));

/** Of the machine in front. */
export const status = statusSignals(frontPlayer);
export const isOn = computed(() => status.shape.value !== undefined);

export const paused = signal(false);
/** By the user, or by the debugger. */
export const isStill = computed(() => paused.value || status.isHalted.value);
export const speed = signal(1);
/** The machine in front reports its line and its variables. */
export const watching = signal(false);
/** While the user scrubs back in time: how far they can go, and how far they have. */
export const rewinding = signal<{ readonly most: number; readonly seconds: number } | undefined>(undefined);

export const hostInput = new HostInput({ front: frontPlayer, all: shownPlayers });
export const keyboardInput = new KeyboardInput({ front: frontPlayer, all: shownPlayers });
