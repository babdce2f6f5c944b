import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Values } from "../../../machines/debugger/basic-view.ts";
import type { Value } from "../../../machines/operator/stored-variable.ts";
import type { BasicReport } from "../../player/debug-protocol.ts";
import { Button } from "../../ui/Button.tsx";
import { count } from "../../ui/format.ts";
import { move } from "./actions.ts";
import { request } from "./connection.ts";
import { Field } from "./Field.tsx";
import { earlierReport, isStopped } from "./state.ts";

const ELEMENTS_AT_A_TIME = 100;

interface Row {
  readonly name: string;
  readonly value: Value;
  readonly isChanged: boolean;
}

/** A row for each element. Where nothing was there `before`, all have changed. */
function rowsOf(name: string, values: Values, before: Values | undefined, first: number, at: number[] = []): Row[] {
  if (typeof values !== "object")
    return [{ name: name.replace("()", `(${at})`), value: values, isChanged: values !== before }];
  const earlier = typeof before === "object" ? before : [];
  return values.flatMap((inner, index) => rowsOf(name, inner, earlier[index], first, [...at, first + index]));
}

function WhereSet({ name }: { name: string }): JSX.Element {
  return (
    <Button
      icon="history"
      label={`Where was ${name} last set?`}
      action={() => move((worker) => worker.goToLastSet(name))}
    />
  );
}

function ValueRow({ name, value, isChanged }: Row): JSX.Element {
  const isText = typeof value === "string";
  const commit = (written: string): Promise<void> =>
    request((worker) => worker.setVariable(name, isText ? written.replace(/^"(.*)"$/s, "$1") : written));
  return (
    <li>
      <code>{name}</code>
      <Field label={name} value={isText ? `"${value}"` : String(value)} isChanged={isChanged} commit={commit} />
      <WhereSet name={name} />
    </li>
  );
}

function ArrayRows({ name, rows }: { name: string; rows: readonly Row[] }): JSX.Element {
  const [shown, setShown] = useState(0);
  const changed = rows.filter(({ isChanged }) => isChanged).length;
  return (
    <>
      <li>
        <button
          type="button"
          class="array"
          aria-expanded={shown > 0}
          onClick={() => setShown(shown > 0 ? 0 : ELEMENTS_AT_A_TIME)}
        >
          <code>{name}</code>{" "}
          <small class={changed > 0 ? "changed" : ""}>
            {changed > 0 ? `${changed} of ${rows.length} changed` : count(rows.length, "element")}
          </small>
        </button>
        <WhereSet name={name} />
      </li>
      {rows.slice(0, shown).map((row) => (
        <ValueRow key={row.name} {...row} />
      ))}
      {shown > 0 && shown < rows.length && (
        <li>
          <Button look="link" action={() => setShown(2 * shown)}>
            Show more of {name}
          </Button>
        </li>
      )}
    </>
  );
}

export function Variables({ variables, firstSubscript }: BasicReport): JSX.Element {
  const before = (isStopped.value && earlierReport.value?.basic?.variables) || variables;
  const entries = Object.entries(variables);
  return (
    <section class="variables" aria-label="Variables">
      <h2 class="kicker">Variables</h2>
      {entries.length === 0 && <small>There are none yet.</small>}
      <ul>
        {entries.map(([name, values]) => {
          const rows = rowsOf(name, values, before[name], firstSubscript);
          return typeof values === "object" ? (
            <ArrayRows key={name} name={name} rows={rows} />
          ) : (
            <ValueRow key={name} {...rows[0]} />
          );
        })}
      </ul>
    </section>
  );
}
