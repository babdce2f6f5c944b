import type { JSX } from "preact";
import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import { records } from "../../storage/persistence.ts";
import { newestFirst, type TapeRecord } from "../../storage/records.ts";
import { Button } from "../../ui/Button.tsx";
import { Choice } from "../../ui/Choice.tsx";
import { pickFiles } from "../../ui/files.ts";
import { dateAndTime } from "../../ui/format.ts";
import { status } from "../machines/state.ts";
import { chooseTapeFormat, deleteTape, downloadTape, editTape, insertTape, loadTape } from "./actions.ts";
import { CassetteDrawing } from "./CassetteDrawing.tsx";
import { TapeContents } from "./TapeContents.tsx";
import { Transport } from "./Transport.tsx";

function KeptTape({ tape }: { tape: TapeRecord }): JSX.Element {
  const { name, machine, updated } = tape;
  return (
    <li>
      <div class="about">
        <strong>{name}</strong>
        <small>
          {MACHINE_NAMES[machine]}, {dateAndTime(updated)}
        </small>
      </div>
      <div class="actions">
        <Button label={`Run ${name}`} action={() => loadTape(tape)}>
          Run
        </Button>
        <Button look="quiet" label={`Edit ${name}`} action={() => editTape(tape)}>
          Edit
        </Button>
        <Button icon="tape" label={`Put ${name} in the deck`} action={() => insertTape(tape)} />
        <Button
          icon="download"
          label={`Download ${name}`}
          action={() => chooseTapeFormat(machine, (format) => downloadTape(tape, format))}
        />
        <Button icon="remove" label={`Delete ${name}`} action={() => deleteTape(tape)} />
      </div>
    </li>
  );
}

export function TapePanel(): JSX.Element {
  const cassette = status.cassette.value;
  const { tapes } = records.value;
  return (
    <div class="page tape-panel">
      <CassetteDrawing />
      {cassette && <Transport cassette={cassette} />}
      <Choice
        label="Load and save"
        setting="fastLoading"
        among={[
          [true, "At once"],
          [false, "In real time"],
        ]}
      />
      {cassette && <TapeContents cassette={cassette} />}
      <h2 class="rule">Your tapes</h2>
      <p class="remark">
        Drop a tape anywhere on the page, or{" "}
        <Button look="link" action={pickFiles}>
          open one
        </Button>
        . A second deck is always recording, so whatever you SAVE on a machine turns up here too.
      </p>
      <ul class="rows" aria-label="Your tapes">
        {newestFirst(tapes).map((tape) => (
          <KeptTape key={tape.id} tape={tape} />
        ))}
      </ul>
    </div>
  );
}
