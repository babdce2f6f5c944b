import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { ENCODINGS } from "../../tapes/cassette/encodings/encodings.ts";
import { familyOf, type MachineConfig, type Target, withOptions } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { NamedBytes, Tape } from "../../tapes/common/tape.ts";
import type { Media } from "../machine.ts";
import type { SlotSpec } from "../model-row.ts";
import type { Operator } from "../operator/operator.ts";
import { resolveSpec } from "../spec.ts";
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

const SLOT_NAMES: Readonly<Record<SlotSpec["kind"], string>> = {
  disc: "disc drive",
  cartridge: "cartridge port",
  sideways: "socket for a sideways ROM",
};

/** The files are recorded afresh unless their tape is given. */
export function launchFromTape(target: Target, files: readonly TapeFile[], tape?: Tape): Launch {
  const { config, note } = configForFiles(target, files);
  const first = { kind: "tape" as const, files, tape: tape ?? ENCODINGS[familyOf(target)].encode(files) };
  return { config, media: {}, first, notes: note === undefined ? [] : [note] };
}

/** Puts a medium into the first free slot of its kind, fitting whatever gives the machine such slots. */
export function withMedium(launch: Launch, kind: SlotSpec["kind"], medium: NamedBytes): Launch {
  const config = fittedWith(launch.config, kind) ?? launch.config;
  const { name, slots } = resolveSpec(config);
  const suitable = slots.filter((slot) => slot.kind === kind);
  const free = suitable.find(({ id }) => !(id in launch.media));
  if (free !== undefined) return { ...launch, config, media: { ...launch.media, [free.id]: medium } };
  throw new InputError(`${medium.name}: this ${name} has no ${suitable.length > 0 ? "other " : ""}${SLOT_NAMES[kind]}`);
}

/** Undefined if no option that is still open gives it such a slot. */
export function fittedWith(target: Target, kind: SlotSpec["kind"]): MachineConfig | undefined {
  const { config, offers } = resolveSpec(target);
  const open = Object.entries(offers).filter(([option]) => option !== "model" && !(option in config.options));
  const choices = open.flatMap(([option, { values }]) =>
    values.map((value) => withOptions(config, { [option]: value })),
  );
  return [config, ...choices].find((choice) => resolveSpec(choice).slots.some((slot) => slot.kind === kind));
}

/** For a machine of the launch's config that has just been switched on. Without `start`, a program is only loaded. */
export function beginLaunch(operator: Operator, { media, first }: Launch, { start = true } = {}): Operator {
  for (const [slot, medium] of Object.entries(media)) operator.machine.insert(slot, medium);
  if (first?.kind === "tape") return operator.load(first.tape, first.files, { start });
  if (first?.kind === "disc") return operator.loadFromDisc(first.file, { start });
  return first?.kind === "boot" && start ? operator.bootDisc() : operator;
}
