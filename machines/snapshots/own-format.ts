import * as v from "valibot";
import { InputError } from "../../tapes/common/input-error.ts";
import { isMachineId } from "../../tapes/common/machine-id.ts";
import { printable } from "../../tapes/common/safe-name.ts";
import type { Tape } from "../../tapes/common/tape.ts";
import { resolveSpec } from "../spec.ts";
import { pack, refuseDamaged, unpackContainer } from "./container.ts";
import { CONTENTS, type StoredTape } from "./contents.ts";
import type { Snapshot } from "./snapshot.ts";
import { storedForm } from "./stored-form.ts";
import { upgrade, VERSION } from "./upgrades.ts";

export { tapeHash } from "./stored-form.ts";

/** Finds a tape that a snapshot names by its `tapeHash` and does not hold. */
export type TapeFinder = (hash: string) => Tape | undefined;

export function writeOwnFormat(snapshot: Snapshot, withTape: boolean): Uint8Array {
  return pack(storedForm(snapshot, withTape), VERSION);
}

export function readOwnFormat(bytes: Uint8Array, findTape?: TapeFinder): Snapshot {
  const { version, contents } = unpackContainer(bytes, VERSION);
  const outline = v.safeParse(CONTENTS, contents);
  if (!outline.success) refuseDamaged(`its ${printable(v.getDotPath(outline.issues[0]) ?? "body")} makes no sense`);
  const { machine, tape, recording, ...rest } = upgrade(outline.output, version);
  if (!isMachineId(machine)) throw new InputError("it is a snapshot of a machine that this Typein does not have");
  resolveSpec({ machine, options: rest.options });
  return {
    ...rest,
    machine,
    tape: tape && ("hash" in tape ? (findTape?.(tape.hash) ?? refuseMissingTape()) : loadTape(tape)),
    recording: recording && { ...recording, tape: loadTape(recording.tape) },
  };
}

function loadTape({ rate, pulses, stops }: StoredTape): Tape {
  return { rate, pulses: new Uint32Array(pulses.slice().buffer), stops };
}

function refuseMissingTape(): never {
  throw new InputError("the snapshot names a tape that it does not hold");
}
