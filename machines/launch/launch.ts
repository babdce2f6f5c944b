import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { ENCODINGS } from "../../tapes/cassette/encodings/encodings.ts";
import { familyOf, type MachineConfig, type Target } from "../../tapes/common/config.ts";
import type { Tape } from "../../tapes/common/tape.ts";
import type { Media } from "../machine.ts";
import type { Operator } from "../operator/operator.ts";
import { configForFiles } from "./choose-config.ts";

/** How to run something, as plain data: on which machine, with what in its slots, and what the operator does first. */
export interface Launch {
  readonly config: MachineConfig;
  readonly media: Media;
  readonly first?:
    | { readonly kind: "tape"; readonly tape: Tape; readonly files: readonly TapeFile[] }
    | { readonly kind: "boot" }
    | { readonly kind: "disc"; readonly file: TapeFile };
  /** What was chosen for the user. */
  readonly notes: readonly string[];
}

/** The files are recorded afresh unless their tape is given. */
export function launchFromTape(target: Target, files: readonly TapeFile[], tape?: Tape): Launch {
  const { config, note } = configForFiles(target, files);
  const first = { kind: "tape" as const, files, tape: tape ?? ENCODINGS[familyOf(target)].encode(files) };
  return { config, media: {}, first, notes: note === undefined ? [] : [note] };
}

/** For a machine of the launch's config that has just been switched on. Without `start`, a program is only loaded. */
export function beginLaunch(operator: Operator, { media, first }: Launch, { start = true } = {}): Operator {
  for (const [slot, medium] of Object.entries(media)) operator.machine.insert(slot, medium);
  if (first?.kind === "tape") return operator.load(first.tape, first.files, { start });
  if (first?.kind === "disc") return operator.loadFromDisc(first.file, { start });
  return first?.kind === "boot" && start ? operator.bootDisc() : operator;
}
