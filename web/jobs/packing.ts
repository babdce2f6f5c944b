import { pack } from "../../machines/snapshots/container.ts";
import { VERSION } from "../../machines/snapshots/upgrades.ts";
import type { Frame, SnapshotWithThumbnail } from "../player/protocol.ts";
import { thumbnailOf } from "../player/worker/screenshots.ts";

export async function packMachine(contents: unknown, frame: Frame): Promise<SnapshotWithThumbnail> {
  return { bytes: pack(contents, VERSION), thumbnail: await thumbnailOf(frame) };
}
