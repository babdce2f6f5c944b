import { READY_FOR_FILES } from "../../player/hand-over.ts";
import { openFiles } from "./actions.ts";

/** Opens the files of the <typein-machine> whose link led here, if one did. */
export function acceptFilesFromElement(): void {
  const opener: Window | null = window.opener;
  if (opener === null) return;
  const receive = ({ source, data }: MessageEvent<unknown>): void => {
    if (source !== opener || !Array.isArray(data)) return;
    removeEventListener("message", receive);
    void openFiles(
      data.filter((file) => file instanceof File),
      { isFromElement: true },
    );
  };
  addEventListener("message", receive);
  opener.postMessage(READY_FOR_FILES, "*");
}
