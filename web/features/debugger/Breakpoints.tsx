import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Breakpoint, describeBreakpoint } from "../../../machines/debugger/breakpoints.ts";
import { Button } from "../../ui/Button.tsx";
import { reportErrors } from "../../ui/notices.ts";
import { putBreakpoint, toggleBreakpoint } from "./actions.ts";
import { Field } from "./Field.tsx";
import { breakpoints, report, wishes } from "./state.ts";

type AddressKind = Extract<Breakpoint, { address: unknown }>["kind"];

const ADDRESS_KINDS: Record<AddressKind, string> = { instruction: "Run", read: "Read", write: "Write", port: "Port" };

function BreakpointRow({ breakpoint, problem }: { breakpoint: Breakpoint; problem?: string }): JSX.Element {
  const place = describeBreakpoint({ ...breakpoint, condition: "" });
  return (
    <li>
      <code>{place}</code>
      <Field
        label={`Condition for ${place}`}
        placeholder="if…"
        value={breakpoint.condition ?? ""}
        commit={(condition) => putBreakpoint({ ...breakpoint, condition })}
      />
      <Button icon="close" label={`Remove the breakpoint: ${place}`} action={() => toggleBreakpoint(breakpoint)} />
      {problem && <small class="wrong">{problem}</small>}
    </li>
  );
}

function NewBreakpoint(): JSX.Element {
  const [text, setText] = useState("");
  const [kind, setKind] = useState<AddressKind>("instruction");
  const isBasic = wishes.value.half === "basic";
  const add = async (): Promise<void> => {
    const written = text.trim();
    const inBasic: Breakpoint = /^\d+$/.test(written)
      ? { kind: "line", line: Number(written) }
      : { kind: "variable", name: written };
    if (await putBreakpoint(isBasic ? inBasic : { kind, address: written })) setText("");
  };
  const kinds = Object.entries(ADDRESS_KINDS).filter(([name]) => name !== "port" || report.value?.code?.hasPorts);
  return (
    <form onSubmit={(event) => (event.preventDefault(), reportErrors(add))}>
      {!isBasic && (
        <select
          aria-label="Kind of breakpoint"
          value={kind}
          onChange={({ currentTarget }) => setKind(currentTarget.value as AddressKind)}
        >
          {kinds.map(([name, title]) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
      )}
      <input
        aria-label={isBasic ? "Line or variable to stop at" : "Address to stop at"}
        placeholder={isBasic ? "A line or a variable" : "$8000, or a name"}
        value={text}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <button class="button plain" disabled={text.trim() === ""}>
        Add
      </button>
    </form>
  );
}

export function Breakpoints(): JSX.Element {
  const problems = report.value?.breakpointProblems ?? [];
  return (
    <section class="breakpoints" aria-label="Breakpoints">
      <h2 class="kicker">Breakpoints</h2>
      <ul>
        {breakpoints.value.map((breakpoint, at) => (
          <BreakpointRow
            key={describeBreakpoint({ ...breakpoint, condition: "" })}
            breakpoint={breakpoint}
            problem={problems[at]}
          />
        ))}
      </ul>
      <NewBreakpoint />
    </section>
  );
}
