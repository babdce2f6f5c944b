import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import { readTape } from "../../tapes/cassette/read-tape.ts";
import { writeFiles } from "../../tapes/cassette/write-tape.ts";
import { type File, file } from "./visitor.ts";

/** A tape of one BASIC program, under a name that gives nothing away. */
export function tapeOf(listing: string, machine: MachineId, name = "TEST"): File {
  const data = DIALECTS[machine].tokenise(listing);
  const loadAddress = DIALECTS[machine].originOf(data);
  return file(`${name}.bin`, writeFiles([{ name, kind: "basic", data, loadAddress }], machine));
}

/** The listing of each program on a tape. */
export function listingsOn({ name, buffer }: File, machine: MachineId) {
  const { files } = readTape({ name, bytes: new Uint8Array(buffer) });
  return files.map(({ data, programLength }) => DIALECTS[machine].list(data.subarray(0, programLength)));
}
