import type { JSX } from "preact";
import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import { reportErrors } from "../../ui/notices.ts";
import { requestFront } from "./actions.ts";
import { machine, status } from "./state.ts";

export function ModelOptions(): JSX.Element | null {
  if (status.options.value.length === 0) return null;
  return (
    <>
      <h3 class="rule">This {MACHINE_NAMES[machine.value]}</h3>
      {status.options.value.map(({ name, value, choices }) => (
        <label key={name} class="choice">
          <span>{name}</span>
          <select
            value={value}
            onChange={({ currentTarget }) =>
              reportErrors(() => requestFront((worker) => worker.restart({ [name]: currentTarget.value })))
            }
          >
            {choices.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        </label>
      ))}
      <p class="remark">A change switches it off and on. Programs and tapes choose for themselves.</p>
    </>
  );
}
