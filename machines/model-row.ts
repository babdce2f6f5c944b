import type { MachineOptions } from "../tapes/common/config.ts";
import type { DisplayShape } from "./io/display.ts";
import type { KeyboardLayout } from "./io/keyboard.ts";

/** A choice that is made before power-on. */
export interface OptionSpec {
  /** For a person: "RAM expansion". */
  readonly title: string;
  /** The usual one first. */
  readonly values: readonly string[];
  /** Even `MachineModel.create`, which passes over what it does not know, refuses any other value. */
  readonly strict?: boolean;
}

/** A place for a medium other than the tape, which every machine has a deck for. */
export interface SlotSpec {
  readonly id: string;
  readonly kind: "disc" | "cartridge" | "sideways";
  readonly title: string;
}

/** One model, as its family's folder describes it. */
export interface ModelRow {
  readonly ticksPerSecond: number;
  /** At the CPU's nominal rate. */
  readonly ticksPerCycle: number;
  readonly display: DisplayShape;
  readonly keyboard: KeyboardLayout;
  readonly options: Readonly<Record<string, OptionSpec>>;
  readonly slots?: (chosen: MachineOptions) => readonly SlotSpec[];
}

/** A family's models by id, the usual one first. */
export type ModelTable = Readonly<Record<string, ModelRow>>;
