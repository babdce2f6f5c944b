import { runJob } from "../../jobs/client.ts";
import type { SnapshotWithThumbnail, Unpacked } from "../../player/protocol.ts";

let queue: Promise<unknown> = Promise.resolve();

/** Makes the files of a machine that a player has handed over. One at a time, so that a later save lands later. */
export async function packed<T extends SnapshotWithThumbnail>(unpacked: Unpacked<T>): Promise<T> {
  const { contents, frame, ...rest } = unpacked;
  const files = queue.then(() => runJob("packing", (jobs) => jobs.packMachine(contents, frame)));
  queue = files.catch(() => {});
  return { ...rest, ...(await files) } as unknown as T;
}
