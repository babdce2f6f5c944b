import type { JSX } from "preact";
import { nameOf } from "../../../tapes/common/config.ts";
import { reportErrors } from "../../ui/notices.ts";
import { changeOptions } from "./actions.ts";
import { front, machine } from "./state.ts";

/** What can be chosen for the machine in front. */
export function ModelOptions(): JSX.Element | null {
  const { name, offers, chosen } = front.value.spec.value;
  const choices = Object.entries(offers).filter(([, { values }]) => values.length > 1);
  if (choices.length === 0) return null;
  const labelOf = (option: string, value: string): string =>
    option === "model" ? nameOf({ machine: machine.value, options: { model: value } }) : value;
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
                {labelOf(option, value)}
              </option>
            ))}
          </select>
        </label>
      ))}
      <p class="remark">A change switches it off and on. Programs and tapes choose for themselves.</p>
    </>
  );
}
