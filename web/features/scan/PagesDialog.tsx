import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { parsePages, refuseTooManyPages } from "../../../tapes/listings/scan/formats.ts";
import { JobWorker } from "../../jobs/client.ts";
import { Cancelled, isInputError, messageOf } from "../../player/errors.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { notify, reportErrors, warn } from "../../ui/notices.ts";
import { showScanDialog } from "./actions.ts";
import { type Choice, FileCard } from "./FileCard.tsx";
import { readPages } from "./reading.ts";
import { pageFiles } from "./state.ts";

/** They outlast the dialog, so that a reading which failed can be tried again with the same crops. */
const choices = new WeakMap<File, Choice>();
let lastKey = 0;

function choiceFor(file: File): Choice {
  const choice = choices.get(file) ?? { key: ++lastKey, pages: "", framings: {} };
  choices.set(file, choice);
  return choice;
}

function close(): void {
  pageFiles.value = undefined;
}

async function read(files: readonly File[]): Promise<void> {
  const chosen = files.map((file) => {
    const { pages, framings, pageCount = 1 } = choiceFor(file);
    if (pages.trim() === "") refuseTooManyPages(pageCount);
    return { file, framings, pages: pages.trim() === "" ? undefined : parsePages(pages) };
  });
  close();
  try {
    await readPages(chosen);
  } catch (problem) {
    // A photograph just taken is nowhere else.
    const offers = [{ label: "Back to the pages", action: () => showScanDialog(files) }];
    if (problem instanceof Cancelled) notify("The reading was cancelled.", offers);
    else warn(isInputError(problem) ? problem.message : `The pages could not be read: ${messageOf(problem)}`, offers);
  }
}

function AddButton({
  children,
  capture,
  accept,
}: {
  children: string;
  accept: string;
  capture?: "environment";
}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={capture ? "camera" : "open"} action={() => input.current?.click()}>
        {children}
      </Button>
      <input
        ref={input}
        type="file"
        accept={accept}
        capture={capture}
        multiple={!capture}
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = "";
          void reportErrors(() => showScanDialog(files));
        }}
      />
    </>
  );
}

export function PagesDialog(): JSX.Element {
  const files = pageFiles.value ?? [];
  const worker = useMemo(() => new JobWorker("previews"), []);
  useEffect(() => () => worker.close(), [worker]);
  const [, redraw] = useState({});
  const remove = (file: File): unknown => (pageFiles.value = pageFiles.value?.filter((other) => other !== file));
  return (
    <Dialog title="Scan a listing" onClose={close}>
      <p class="remark">
        {files.length === 0
          ? "Photograph each page, flat and well lit, or choose pictures or a PDF."
          : "The listing is found by itself. To read only a part of a page, drag across it."}{" "}
        Nothing leaves this device.
      </p>
      <ol class="scan-pages">
        {files.map((file, at) => (
          <FileCard
            key={choiceFor(file).key}
            file={file}
            worker={worker}
            choice={choiceFor(file)}
            change={(change) => (choices.set(file, { ...choiceFor(file), ...change }), redraw({}))}
            remove={() => remove(file)}
            moveUp={at > 0 ? () => (pageFiles.value = files.toSpliced(at - 1, 2, file, files[at - 1])) : undefined}
          />
        ))}
      </ol>
      <div class="actions scan-actions">
        <Button look="primary" disabled={files.length === 0} action={() => read(files)}>
          Read
        </Button>
        <AddButton accept="image/png,image/jpeg,application/pdf">Add pages</AddButton>
        {matchMedia("(any-pointer: coarse)").matches && (
          <AddButton accept="image/jpeg" capture="environment">
            Take a photo
          </AddButton>
        )}
      </div>
    </Dialog>
  );
}
