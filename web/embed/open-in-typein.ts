import { writeFragment } from "../jobs/share-link.ts";
import { READY_FOR_FILES } from "../player/hand-over.ts";
import type { EmbedRequest } from "./attributes.ts";
import { fetchFile } from "./fetch-file.ts";

/** A link to the whole page, with the same thing running. */
export function linkToTypein(site: string, request: EmbedRequest): HTMLAnchorElement {
  const link = Object.assign(document.createElement("a"), {
    href: addressOf(site, request),
    target: "_blank",
    textContent: "Open in Typein",
  });
  const files = [request.roms, request.src].filter((address) => address !== undefined);
  if (files.length === 0) return link;
  const handOver = async ({ data, origin, source }: MessageEvent): Promise<void> => {
    if (data !== READY_FOR_FILES || origin !== new URL(site).origin) return;
    removeEventListener("message", handOver);
    const fetched = await Promise.allSettled(files.map((address) => fetchFile(address)));
    source?.postMessage(
      fetched.flatMap((each) => (each.status === "fulfilled" ? [each.value] : [])),
      { targetOrigin: origin },
    );
  };
  link.rel = "opener";
  link.onclick = () => addEventListener("message", handOver);
  return link;
}

function addressOf(site: string, { machine = "spectrum", options: { model }, listing, program }: EmbedRequest): string {
  if (listing !== undefined)
    return `${site}#${writeFragment({ machine, model, name: "Shared listing", text: listing })}`;
  return `${site}?${new URLSearchParams({ machine, ...(model && { model }), ...(program && { program }) })}`;
}
