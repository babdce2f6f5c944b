import type { JSX } from "preact";
import type { Breakpoint } from "../../../machines/debugger/breakpoints.ts";
import type { CodeReport } from "../../player/debug-protocol.ts";
import { Button } from "../../ui/Button.tsx";
import { reportErrors } from "../../ui/notices.ts";
import { isSamePlace, move, show, toggleBreakpoint } from "./actions.ts";
import { request } from "./connection.ts";
import { Field } from "./Field.tsx";
import { breakpoints, earlierReport, isStopped, wishes } from "./state.ts";

/** What the present one is compared with, to mark the changes. */
const earlierCode = (code: CodeReport): CodeReport => (isStopped.value && earlierReport.value?.code) || code;

export function Disassembly({ instructions }: CodeReport): JSX.Element {
  return (
    <section class="disassembly" aria-label="Instructions">
      <header>
        <h2 class="kicker">Instructions from</h2>
        <Field
          label="Instructions from"
          placeholder="PC"
          value={wishes.value.codeFrom ?? ""}
          commit={(written) => show({ codeFrom: /^(pc)?$/i.test(written.trim()) ? undefined : written })}
        />
      </header>
      <ul>
        {instructions.map(({ address, where, bytes, text, remark, isNext }, at) => {
          const breakpoint: Breakpoint = { kind: "instruction", address: where };
          return (
            <li key={at} aria-current={isNext && "step"}>
              <button
                type="button"
                aria-label={`Stop at ${where}`}
                aria-pressed={breakpoints.value.some((other) => isSamePlace(breakpoint, other))}
                onClick={() => toggleBreakpoint(breakpoint)}
              >
                {address}
              </button>
              <small>{bytes}</small>
              <span>
                {text} {remark && <small>{remark}</small>}
              </span>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

export function Registers(code: CodeReport): JSX.Element {
  const { registers, flags, stack, cycles, beam } = code;
  const before = earlierCode(code);
  return (
    <section class="registers" aria-label="Registers">
      <h2 class="kicker">Registers</h2>
      <ul>
        {Object.entries(registers).map(([name, value]) => (
          <li key={name}>
            <code>{name.toUpperCase()}</code>
            <Field
              label={name.toUpperCase()}
              value={value}
              isChanged={value !== before.registers[name]}
              commit={(digits) => request((worker) => worker.setRegister(name, digits))}
            />
          </li>
        ))}
      </ul>
      <div class="flags" role="group" aria-label="Flags">
        {flags.map(({ name, isSet }) => (
          <button
            key={name}
            type="button"
            aria-label={`Flag ${name}`}
            aria-pressed={isSet}
            onClick={() => reportErrors(() => request((worker) => worker.toggleFlag(name)))}
          >
            {name}
          </button>
        ))}
      </div>
      <p>
        <small>Stack</small>{" "}
        {stack.map(({ address, value, name }) => (
          <code key={address} title={`At $${address}${name ? `: ${name}` : ""}`}>
            {value}{" "}
          </code>
        ))}
      </p>
      <small>
        Cycle {cycles.toLocaleString("en-GB")}
        {cycles > before.cycles && ` (+${(cycles - before.cycles).toLocaleString("en-GB")})`}. Beam on line {beam.line},
        cycle {beam.cycle}.
      </small>
    </section>
  );
}

export function Memory(code: CodeReport): JSX.Element {
  const { memoryFrom } = wishes.value;
  const before = earlierCode(code).memory;
  return (
    <section class="memory" aria-label="Memory">
      <header>
        <h2 class="kicker">Memory from</h2>
        <Field label="Memory from" value={memoryFrom} commit={(written) => show({ memoryFrom: written })} />
        <Button
          icon="history"
          label="Go back to the last write there"
          action={() => move((worker) => worker.goToLastWrite(wishes.value.memoryFrom))}
        />
      </header>
      <ul>
        {code.memory.map(({ address, bytes, text }, at) => (
          <li key={at}>
            <code>{address}</code>
            <Field
              label={`Bytes at $${address}`}
              value={bytes}
              isChanged={before.some((row) => row.address === address && row.bytes !== bytes)}
              commit={(written) => request((worker) => worker.setMemory(address, written))}
            />
            <small>{text}</small>
          </li>
        ))}
      </ul>
    </section>
  );
}
