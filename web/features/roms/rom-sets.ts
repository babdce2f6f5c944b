import { EVERY_MODEL } from "../../../machines/spec.ts";
import { BBC_WITH_DRIVES, type Socket, socketsFor } from "../../../roms-loader/sockets.ts";
import { type MachineConfig, nameOf } from "../../../tapes/common/config.ts";

/** Those that its family's usual model lacks; or all, if it is that model. */
export function ownSockets(config: MachineConfig): readonly Socket[] {
  const isUsual = Object.keys(config.options).length === 0;
  return socketsFor(config).filter((socket) => isUsual || !socketsFor(config.machine).includes(socket));
}

/** Each model or add-on that has ROMs of its own. */
export const EVERY_ROM_SET = EVERY_MODEL.flatMap((model) =>
  model.machine === "bbc" ? [model, BBC_WITH_DRIVES] : model,
).filter((config) => ownSockets(config).length > 0);

export function titleOfRomSet(config: MachineConfig): string {
  return config === BBC_WITH_DRIVES ? `${nameOf(config)} with disc drives` : nameOf(config);
}
