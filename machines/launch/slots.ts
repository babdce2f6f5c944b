import { type MachineConfig, type Target, withOptions } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import type { SlotSpec } from "../model-row.ts";
import { resolveSpec } from "../spec.ts";
import type { Launch } from "./launch.ts";

const SLOT_NAMES: Readonly<Record<SlotSpec["kind"], string>> = {
  disc: "disc drive",
  cartridge: "cartridge port",
  sideways: "socket for a sideways ROM",
};

/** Puts a medium into the first free slot of its kind, fitting whatever gives the machine such slots. */
export function withMedium(launch: Launch, kind: SlotSpec["kind"], medium: NamedBytes): Launch {
  const config = fittedWith(launch.config, kind) ?? launch.config;
  const { name, slots } = resolveSpec(config);
  const suitable = slots.filter((slot) => slot.kind === kind);
  const free = suitable.find(({ id }) => !(id in launch.media));
  if (free !== undefined) return { ...launch, config, media: { ...launch.media, [free.id]: medium } };
  throw new InputError(`${medium.name}: this ${name} has no ${suitable.length > 0 ? "other " : ""}${SLOT_NAMES[kind]}`);
}

/** The machine with such a slot. Undefined if no option that is still open gives it one. */
export function fittedWith(target: Target, kind: SlotSpec["kind"]): MachineConfig | undefined {
  const { config, offers } = resolveSpec(target);
  const open = Object.entries(offers).filter(([option]) => option !== "model" && !(option in config.options));
  const choices = open.flatMap(([option, { values }]) =>
    values.map((value) => withOptions(config, { [option]: value })),
  );
  return [config, ...choices].find((choice) => resolveSpec(choice).slots.some((slot) => slot.kind === kind));
}
