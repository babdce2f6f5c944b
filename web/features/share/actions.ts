import { modelOf } from "../../../tapes/common/config.ts";
import type { MachineId } from "../../../tapes/common/machine-id.ts";
import { runJob } from "../../jobs/client.ts";
import type { ProgramChoice } from "../../jobs/types.ts";
import { download } from "../../ui/files.ts";
import { listing } from "../editor/state.ts";
import { requestFront } from "../machines/actions.ts";
import { front, machine } from "../machines/state.ts";

export const pageAddress = (): string => new URL(location.pathname, location.href).href;

/** As an address names it. */
export function frontModel(): { machine: MachineId; model?: string } {
  const model = modelOf(front.value.config.value);
  return { machine: machine.value, ...(model !== modelOf(machine.value) && { model }) };
}

export async function linkToListing(): Promise<string> {
  const { name, text, convention } = listing.value;
  return `${pageAddress()}#${await runJob("links", (jobs) => jobs.writeFragment({ ...frontModel(), name, text, convention }))}`;
}

export function linkToProgram({ program }: ProgramChoice): string {
  return `${pageAddress()}?${new URLSearchParams({ ...frontModel(), program: program.id })}`;
}

export async function savePicture(): Promise<void> {
  download(`${machine.value}.png`, await requestFront((worker) => worker.picture()));
}
