import type { JSX } from "preact";
import { FILE_INPUT } from "../../ui/files.ts";
import { reportErrors } from "../../ui/notices.ts";
import { openFiles } from "./actions.ts";

/** Every Open button on the page clicks this. */
export function FileInput(): JSX.Element {
  return (
    <input
      id={FILE_INPUT}
      data-testid="open"
      type="file"
      multiple
      hidden
      onChange={({ currentTarget }) => {
        const files = [...(currentTarget.files ?? [])];
        currentTarget.value = "";
        void reportErrors(() => openFiles(files));
      }}
    />
  );
}
