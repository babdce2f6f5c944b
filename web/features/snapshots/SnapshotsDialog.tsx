import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { nameOf } from "../../../tapes/common/config.ts";
import { records } from "../../storage/persistence.ts";
import { newestFirst, type SnapshotRecord } from "../../storage/records.ts";
import { Button } from "../../ui/Button.tsx";
import { pickFiles } from "../../ui/files.ts";
import { dateAndTime } from "../../ui/format.ts";
import { reportErrors } from "../../ui/notices.ts";
import { discardWithUndo } from "../../ui/undo.ts";
import { findProgram } from "../library/state.ts";
import { isOn } from "../machines/state.ts";
import { exportSnapshot, restoreSnapshot, takeSnapshot } from "./actions.ts";

function SnapshotCard({ record, name = record.name }: { record: SnapshotRecord; name?: string }): JSX.Element {
  const { machine, options = {}, updated, thumbnail } = record;
  const model = nameOf({ machine, options });
  const picture = useMemo(() => URL.createObjectURL(new Blob([thumbnail as BlobPart])), [thumbnail]);
  useEffect(() => () => URL.revokeObjectURL(picture), [picture]);
  return (
    <button type="button" class="card" onClick={() => reportErrors(() => restoreSnapshot(record))}>
      <span class="picture">{thumbnail.length > 0 && <img src={picture} alt="" />}</span>
      <strong>{name}</strong>
      <small>
        {name !== model && `${model}, `}
        {dateAndTime(updated)}
      </small>
    </button>
  );
}

export function SnapshotsDialog(): JSX.Element {
  const name = useSignal("");
  const { snapshots, sessions } = records.value;
  const take = (event: Event): void => {
    event.preventDefault();
    void reportErrors(() => takeSnapshot(name.value));
    name.value = "";
  };
  return (
    <>
      <p>A snapshot holds the whole machine, with its tape, just as it is now. Click one to go back to it.</p>
      <form class="toolbar" onSubmit={take}>
        <input
          aria-label="Name of the snapshot"
          placeholder="A name for it"
          value={name.value}
          onInput={({ currentTarget }) => (name.value = currentTarget.value)}
        />
        <button class="button primary" disabled={!isOn.value}>
          Take snapshot
        </button>
        <Button action={pickFiles}>Import</Button>
      </form>
      <ul class="cards" aria-label="Your snapshots">
        {newestFirst(snapshots).map((record) => (
          <li key={record.id}>
            <SnapshotCard record={record} />
            <div class="actions">
              <Button icon="download" label={`Export ${record.name}`} action={() => exportSnapshot(record)} />
              <Button
                icon="remove"
                label={`Delete ${record.name}`}
                action={() => discardWithUndo("snapshots", record)}
              />
            </div>
          </li>
        ))}
      </ul>
      {sessions.length > 0 && <h3 class="rule">Kept for you as you go</h3>}
      <ul class="cards" aria-label="Kept for you">
        {newestFirst(sessions).map((record) => (
          <li key={record.id}>
            <SnapshotCard record={record} name={findProgram(record.program)?.program.title} />
          </li>
        ))}
      </ul>
    </>
  );
}
