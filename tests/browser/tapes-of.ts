import { dialectFor } from "../../tapes/basic/dialects.ts";
import type { Target } from "../../tapes/common/config.ts";
import { readTape } from "../../tapes/cassette/read-tape.ts";
import { writeFiles } from "../../tapes/cassette/write-tape.ts";
import { type File, file } from "./visitor.ts";

/** A tape of one BASIC program, under a name that gives nothing away. */
export function tapeOf(listing: string, target: Target, name = "TEST"): File {
  const data = dialectFor(target).tokenise(listing);
  const loadAddress = dialectFor(target).originOf(data);
  return file(`${name}.bin`, writeFiles([{ name, kind: "basic", data, loadAddress }], target));
}

/** The listing of each program on a tape. */
export function listingsOn({ name, buffer }: File, target: Target) {
  const { files } = readTape({ name, bytes: new Uint8Array(buffer) });
  return files.map(({ data, programLength }) => dialectFor(target).list(data.subarray(0, programLength)));
}
