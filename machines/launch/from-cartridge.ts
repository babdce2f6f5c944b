import { missingRoms } from "../../roms-loader/choose.ts";
import type { RomImage } from "../../roms-loader/rom-set.ts";
import { readCartridge } from "../../tapes/cartridges/cartridge.ts";
import { configOf, type MachineConfig, modelOf, nameOf, type Target } from "../../tapes/common/config.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import type { Launch } from "./launch.ts";
import { withMedium } from "./slots.ts";

/** On the model that the cartridge is for, if the user holds its ROMs and has not chosen another. */
export function launchFromCartridge(target: Target, cartridge: NamedBytes, held: readonly RomImage[]): Launch {
  const { options, startsItself, chips } = readCartridge(cartridge);
  const given = configOf(target);
  const wanted: MachineConfig = { ...given, options: { ...options, ...given.options } };
  const lacksModel = missingRoms(held, wanted).length > missingRoms(held, given).length;
  const config = lacksModel ? { ...wanted, options: { ...wanted.options, model: modelOf(given) } } : wanted;
  const notes = [
    ...(modelOf(wanted) === modelOf(given)
      ? []
      : [`${cartridge.name} is for the ${nameOf(wanted)}${lacksModel ? ", whose ROMs are missing" : ""}`]),
    ...(startsItself ? [] : [`${cartridge.name} does not start itself; SYS ${chips[0].address} may enter it`]),
  ];
  return withMedium({ config, media: {}, notes }, "cartridge", cartridge);
}
