import { runJob } from "../../jobs/client.ts";
import type { ProgramChoice } from "../../jobs/types.ts";
import { download } from "../../ui/files.ts";
import { listing } from "../editor/state.ts";
import { requestFront } from "../machines/actions.ts";
import { machine } from "../machines/state.ts";

export const pageAddress = (): string => new URL(location.pathname, location.href).href;

export async function linkToListing(): Promise<string> {
  const { name, text } = listing.value;
  return `${pageAddress()}#${await runJob("links", (jobs) => jobs.writeFragment({ machine: machine.value, name, text }))}`;
}

export function linkToProgram({ program }: ProgramChoice): string {
  return `${pageAddress()}?${new URLSearchParams({ machine: machine.value, program: program.id })}`;
}

export async function savePicture(): Promise<void> {
  download(`${machine.value}.png`, await requestFront((worker) => worker.picture()));
}
