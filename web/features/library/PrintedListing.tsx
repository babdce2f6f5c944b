import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { ProgramChoice } from "../../jobs/types.ts";
import { machine } from "../machines/state.ts";
import { listingOf, repairsOf } from "./actions.ts";

/** A program as the front machine has it, with a bar beside each line that was repaired. */
export function PrintedListing({ choice }: { choice: ProgramChoice }): JSX.Element {
  const lines = useSignal<string[]>([]);
  // If it cannot be had, running the program has already said why.
  useEffect(() => {
    listingOf(choice).then(
      (text) => (lines.value = text.trimEnd().split("\n")),
      () => (lines.value = []),
    );
  }, [choice, machine.value]);
  const repaired = repairsOf(choice).flatMap(({ line, kind }) => (kind === "quirk" ? [] : [line]));
  return (
    <div class="printed">
      {lines.value.map((line, at) => (
        <code key={at} class={repaired.includes(parseInt(line)) ? "repaired" : ""}>
          {line}
        </code>
      ))}
    </div>
  );
}
