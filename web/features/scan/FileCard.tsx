import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Framing } from "../../../tapes/listings/scan/reader.ts";
import type { JobWorker } from "../../jobs/client.ts";
import type { Preview } from "../../jobs/scan-reader.ts";
import { isInputError } from "../../player/errors.ts";
import { Button } from "../../ui/Button.tsx";
import { showError } from "../../ui/notices.ts";
import { Cropper } from "./Cropper.tsx";

/** What the user has chosen for one file. */
export interface Choice {
  readonly key: number;
  /** As typed; empty for all. */
  readonly pages: string;
  readonly pageCount?: number;
  readonly framings: Readonly<Record<number, Framing | undefined>>;
}

interface Props {
  file: File;
  worker: JobWorker;
  choice: Choice;
  change: (change: Partial<Choice>) => void;
  remove: () => void;
  moveUp?: () => unknown;
}

export function FileCard({ file, worker, choice, change, remove, moveUp }: Props): JSX.Element {
  const { key, pages, pageCount = 1, framings } = choice;
  const [number, setNumber] = useState(1);
  const [preview, setPreview] = useState<Preview & { number: number }>();
  useEffect(() => {
    let isWanted = true;
    worker
      .run("scan", (jobs) => jobs.preview(key, file, number))
      .then(
        (made) => isWanted && (setPreview({ ...made, number }), change({ pageCount: made.pageCount })),
        (problem: unknown) => {
          showError(problem);
          if (isInputError(problem) && number === 1) remove();
        },
      );
    return () => void (isWanted = false);
  }, [number]);
  const framing = framings[number] ?? {};
  const frame = (part: Framing): void => change({ framings: { ...framings, [number]: { ...framing, ...part } } });
  const choosePages = (text: string): void => {
    change({ pages: text });
    const last = Number(/(\d+)\D*$/.exec(text)?.[1]);
    if (last >= 1 && last <= pageCount) setNumber(last);
  };
  return (
    <li>
      <div class="toolbar small">
        <h3>{file.name}</h3>
        {framing.crop && (
          <Button look="quiet" action={() => frame({ crop: undefined })}>
            Whole page
          </Button>
        )}
        <Button look="quiet" action={() => frame({ turns: ((framing.turns ?? 0) + 1) % 4 })}>
          Rotate
        </Button>
        {moveUp && (
          <Button look="quiet" action={moveUp}>
            Move up
          </Button>
        )}
        <Button icon="close" label={`Remove ${file.name}`} action={remove} />
      </div>
      {pageCount > 1 && (
        <div class="toolbar small">
          <label>
            Pages to read{" "}
            <input
              value={pages}
              placeholder={`1-${pageCount}`}
              size={8}
              onInput={({ currentTarget }) => choosePages(currentTarget.value)}
            />
          </label>
          <Button look="quiet" label="Previous page" disabled={number === 1} action={() => setNumber(number - 1)}>
            ‹
          </Button>
          <small>
            Page {number} of {pageCount}
          </small>
          <Button look="quiet" label="Next page" disabled={number === pageCount} action={() => setNumber(number + 1)}>
            ›
          </Button>
        </div>
      )}
      {preview?.number === number ? (
        <Cropper preview={preview} framing={framing} onCrop={(crop) => frame({ crop })} />
      ) : (
        <div class="scan-preview" aria-busy="true" />
      )}
    </li>
  );
}
