import { InvalidArgumentError } from "commander";
import { EVERY_MODEL, modelsOf, resolveSpec } from "../../machines/spec.ts";
import {
  familyOf,
  familyOfModel,
  type MachineConfig,
  type MachineOptions,
  nameOf,
  type Target,
  withOptions,
} from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_IDS, type MachineId } from "../../tapes/common/machine-id.ts";

/** What the user has said about the machine. */
export interface MachineChoices {
  readonly machine?: MachineId;
  readonly model?: string;
  readonly option?: MachineOptions;
  readonly expansion?: string;
}

export const MODEL_IDS = MACHINE_IDS.flatMap(modelsOf);

export function familyChosen({ machine, ...choices }: MachineChoices): MachineId | undefined {
  const { model } = optionsChosen(choices);
  return machine ?? familyOfModel(model);
}

export function optionsChosen({ model, option, expansion }: MachineChoices): MachineOptions {
  return { ...option, ...(model !== undefined && { model }), ...(expansion !== undefined && { expansion }) };
}

/** The user's choices win over what a file asks for. Throws an InputError for one that the machine does not offer. */
export function withChoices(target: Target, choices: MachineChoices): MachineConfig {
  if (choices.expansion !== undefined && !("expansion" in resolveSpec(familyOf(target)).offers)) {
    throw new InputError(`the ${nameOf(target)} has no ${choices.expansion} expansion; leave out --expansion`);
  }
  return resolveSpec(withOptions(target, optionsChosen(choices))).config;
}

export function parseOption(text: string, earlier: MachineOptions = {}): MachineOptions {
  const [, name, value] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Give NAME=VALUE; `typein help run` lists them.");
  return { ...earlier, [name]: value };
}

/** For the help: each family's options, with their values. */
export function describeOptions(): string {
  const rows = MACHINE_IDS.flatMap((machine) => {
    const specs = EVERY_MODEL.filter((config) => config.machine === machine).map(resolveSpec);
    const offers = new Map(specs.flatMap((spec) => Object.entries(spec.offers)));
    return [...offers]
      .filter(([, { values }]) => values.length > 1)
      .map(([name, { title, values }]) => {
        const models = specs.filter((spec) => name in spec.offers).map((spec) => spec.chosen.model);
        const only = models.length < specs.length ? ` (${models.join(", ")})` : "";
        return `  ${machine.padEnd(9)} ${`${name}=${values.join("|")}`.padEnd(48)} ${title}${only}`;
      });
  });
  return ["", "Choices for --option, the usual value first:", ...rows].join("\n");
}
