import type { JSX } from "preact";
import { nameOf } from "../../../tapes/common/config.ts";
import { reportErrors } from "../../ui/notices.ts";
import { changeOptions } from "./actions.ts";
import { labelOf } from "./option-labels.ts";
import { front, machine } from "./state.ts";

/** What can be chosen for the machine in front. */
export function ModelOptions(): JSX.Element | null {
  const { name, offers, chosen } = front.value.spec.value;
  const choices = Object.entries(offers).filter(([, { values }]) => values.length > 1);
  if (choices.length === 0) return null;
  const labelFor = (option: string, value: string): string =>
    option === "model" ? nameOf({ machine: machine.value, options: { model: value } }) : labelOf(value);
  return (
    <>
      <h3 class="rule">This {name}</h3>
      {choices.map(([option, { title, values }]) => (
        <label key={option} class="choice">
          <span>{title}</span>
          <select
            value={chosen[option]}
            onChange={({ currentTarget }) =>
              reportErrors(() => changeOptions(front.value, { [option]: currentTarget.value }))
            }
          >
            {values.map((value) => (
              <option key={value} value={value}>
                {labelFor(option, value)}
              </option>
            ))}
          </select>
        </label>
      ))}
      <p class="remark">
        A change switches it off and on, and runs its tape, disc or library program again. Whatever you open next may
        choose for itself.
      </p>
    </>
  );
}
