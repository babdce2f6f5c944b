import type { JSX } from "preact";
import type { Cassette } from "../../player/protocol.ts";
import { recordWithId } from "../../storage/persistence.ts";
import { Button } from "../../ui/Button.tsx";
import { clockTime, count } from "../../ui/format.ts";
import { requestFront } from "../machines/actions.ts";
import { status } from "../machines/state.ts";
import { editTape, loadTape } from "./actions.ts";
import { KIND_NAMES } from "./kind-names.ts";

/** The files on the tape in the deck. */
export function TapeContents({ cassette }: { cassette: Cassette }): JSX.Element {
  const tape = recordWithId("tapes", cassette.id);
  const current = cassette.entries.findLastIndex(({ startSeconds }) => startSeconds <= status.deck.value.seconds);
  return (
    <ol class="rows" aria-label="Files on the tape">
      {cassette.entries.map(({ name, kind, size, startSeconds, damage }, entry) => (
        <li key={entry} aria-current={entry === current}>
          <Button
            look="link"
            label={`Wind to ${clockTime(startSeconds)}`}
            action={() => requestFront((worker) => worker.windTo(entry))}
          >
            {clockTime(startSeconds)}
          </Button>
          <div class="about">
            <code>{name || "(no name)"}</code>
            <small>
              {KIND_NAMES[kind]}, {count(size, "byte")}
            </small>
            {damage.length > 0 && <small class="wrong">{damage.join("; ")}</small>}
          </div>
          {tape && kind === "basic" && (
            <Button look="quiet" label={`Edit ${name}`} action={() => editTape(tape, entry)}>
              Edit
            </Button>
          )}
          {tape && kind !== "headerless" && kind !== "data" && (
            <Button label={`Load ${name}`} action={() => loadTape(tape, entry)}>
              Load
            </Button>
          )}
        </li>
      ))}
    </ol>
  );
}
