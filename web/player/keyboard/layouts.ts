import type { KeyboardLayout } from "../../../machines/io/keyboard.ts";
import { KEYBOARDS } from "../../../machines/keyboards.ts";
import type { MachineConfig } from "../protocol.ts";

export function keyboardOf({ machine }: MachineConfig): KeyboardLayout {
  return KEYBOARDS[machine];
}
