import type { Machine } from "../../../machines/machine.ts";
import { MODELS } from "../../../machines/models.ts";
import type { Operator } from "../../../machines/operator/operator.ts";
import type { OpenedTape } from "../../../tapes/cassette/read-tape.ts";
import { switchOn } from "../../support/operator.ts";

/** An operator who is about to load and start a tape, on the machine that it is for. */
export function loading({ tape, files, machines }: OpenedTape, id = machines[0]) {
  return switchOn(id, { options: MODELS[id].optionsFor?.(files).options }).load(tape, files);
}

export const screenOf = ({ machine }: Operator) => machine.screenText().join("\n");

export const memoryOf = (machine: Machine, address: number, length: number) =>
  new Uint8Array(length).map((_, offset) => machine.peek(address + offset));
