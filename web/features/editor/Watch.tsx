import type { JSX } from "preact";
import type { Variable } from "../../../machines/operator/basic-rom.ts";
import { count } from "../../ui/format.ts";
import { status } from "../machines/state.ts";

function show(value: Variable["value"]): string {
  if (typeof value === "object") return value.map(show).join(", ");
  return typeof value === "string" ? `"${value}"` : String(value);
}

export function Watch(): JSX.Element {
  const { line, variables } = status;
  return (
    <section class="watch" aria-label="Variables" tabIndex={0}>
      <div class="toolbar small">
        <h2>Variables</h2>
        <small>{line.value === undefined ? "no program is running" : `at line ${line.value}`}</small>
      </div>
      <dl>
        {variables.value.map(({ name, value, more }) => (
          <div key={name} class={typeof value === "object" ? "array" : ""}>
            <dt>{name}</dt>
            <dd>
              {show(value)}
              {more > 0 && <small> and {count(more, "more element")}</small>}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
