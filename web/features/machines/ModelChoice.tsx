import type { JSX } from "preact";
import { EVERY_MODEL } from "../../../machines/spec.ts";
import { modelOf, nameOf } from "../../../tapes/common/config.ts";
import { Button } from "../../ui/Button.tsx";
import { reportErrors } from "../../ui/notices.ts";
import { hasRoms } from "../roms/state.ts";
import { changeOptions } from "./actions.ts";
import type { MachineInstance } from "./instance.ts";
import { labelOf } from "./option-labels.ts";

/** The small menu under a machine's name. */
export function ModelChoice({ instance }: { instance: MachineInstance }): JSX.Element | null {
  const { offers, chosen } = instance.spec.value;
  if (offers.model.values.length < 2) return null;
  return (
    <select
      aria-label="Model"
      title="Model"
      value={chosen.model}
      onChange={({ currentTarget }) => reportErrors(() => changeOptions(instance, { model: currentTarget.value }))}
    >
      {offers.model.values.map((model) => (
        <option key={model} value={model}>
          {labelOf(model)}
        </option>
      ))}
    </select>
  );
}

/** For a machine that lacks ROMs: the ways in which it could come on without them. */
export function WorkingModels({ instance }: { instance: MachineInstance }): JSX.Element {
  const working = EVERY_MODEL.filter((model) => model.machine === instance.machine && hasRoms(model));
  return (
    <>
      {working.map((model) =>
        modelOf(model) === modelOf(instance.config.value) ? (
          <Button key="drives" action={() => changeOptions(instance, { disc: "none" })}>
            Do without drives
          </Button>
        ) : (
          <Button key={nameOf(model)} action={() => changeOptions(instance, { model: modelOf(model) })}>
            Use the {nameOf(model)}
          </Button>
        ),
      )}
    </>
  );
}
