import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { runJob } from "../../jobs/client.ts";
import type { Catalogue } from "../../jobs/types.ts";
import { messageOf } from "../../player/errors.ts";
import type { MediumRecord } from "../../storage/records.ts";
import { Button } from "../../ui/Button.tsx";
import { count } from "../../ui/format.ts";
import { KIND_NAMES } from "../tape/kind-names.ts";
import { downloadDiscAsTape, editDiscFile, runMedium } from "./actions.ts";

/** A disc's catalogue. */
export function DiscFiles({ disc }: { disc: MediumRecord }): JSX.Element | null {
  // A program may have left a disc with no catalogue that can be read.
  const catalogue = useSignal<Catalogue | string | undefined>(undefined);
  useEffect(() => {
    void runJob("media", (jobs) => jobs.catalogueOf(disc))
      .catch(messageOf)
      .then((found) => (catalogue.value = found));
  }, [disc]);
  if (catalogue.value === undefined) return null;
  if (typeof catalogue.value === "string") return <p class="remark wrong">{catalogue.value}</p>;
  const { title, boots, entries } = catalogue.value;
  return (
    <div class="disc-files">
      <div class="toolbar">
        <p class="remark">
          {title.trim() && `“${title.trim()}”: `}
          {count(entries.length, "file")}
          {boots && ", and it boots"}
        </p>
        <Button look="quiet" disabled={entries.length === 0} action={() => downloadDiscAsTape(disc)}>
          All on one tape
        </Button>
      </div>
      <ol class="rows" aria-label={`Files on ${disc.name}`}>
        {entries.map(({ name, kind, size, isProgram }, entry) => (
          <li key={entry}>
            <div class="about">
              <code>{name}</code>
              <small>
                {KIND_NAMES[kind]}, {count(size, "byte")}
              </small>
            </div>
            <div class="actions">
              {kind !== "data" && (
                <Button look="quiet" label={`Run ${name}`} action={() => runMedium(disc, entry)}>
                  Run
                </Button>
              )}
              {isProgram && (
                <Button look="quiet" label={`Edit ${name}`} action={() => editDiscFile(disc, entry)}>
                  Edit
                </Button>
              )}
              <Button icon="tape" label={`Get a tape of ${name}`} action={() => downloadDiscAsTape(disc, entry)} />
            </div>
          </li>
        ))}
      </ol>
    </div>
  );
}
