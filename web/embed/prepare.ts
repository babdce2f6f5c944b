import { resolveSpec } from "../../machines/spec.ts";
import { missingRoms } from "../../roms-loader/choose.ts";
import { assignRom } from "../../roms-loader/recognise.ts";
import { describeSocket } from "../../roms-loader/sockets.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { type MachineConfig, nameOf } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { JobWorker } from "../jobs/client.ts";
import type { Opened } from "../jobs/types.ts";
import type { PlayerJob } from "../player/player.ts";
import { fetchSuppliedRoms, type RomLibrary } from "../player/roms.ts";
import type { EmbedRequest } from "./attributes.ts";
import { fetchFile } from "./fetch-file.ts";

/** All that a player needs to run what an element asks for. */
export interface Prepared {
  readonly config: MachineConfig;
  readonly roms: RomLibrary;
  readonly start: PlayerJob;
}

/** Fetches and reads it in a worker, which is gone by the end. Throws an InputError for whatever cannot be run. */
export async function prepare(site: string, request: EmbedRequest, signal: AbortSignal): Promise<Prepared> {
  signal.throwIfAborted();
  const jobs = new JobWorker("embed");
  signal.addEventListener("abort", () => jobs.close());
  try {
    const addresses = [request.roms, request.src].filter((address) => address !== undefined);
    const [supplied, ...files] = await Promise.all([
      fetchSuppliedRoms(site),
      ...addresses.map((address) => fetchFile(address, signal)),
    ]);
    const context = { machine: request.machine ?? "spectrum", insist: request.machine !== undefined, images: supplied };
    const opened = files.length === 0 ? [] : await jobs.run("open", (module) => module.identifyFiles(files, context));
    for (const each of opened) if (each.kind === "refused") throw new InputError(each.message);

    const { config, start } = await whatToRun(jobs, request, opened);
    const given = opened.flatMap((each) => {
      if (each.kind === "unknown-rom") return [assignRom(each.file, config.machine)];
      return each.kind === "roms" ? each.images : [];
    });
    const roms = { images: [...supplied, ...given], preferred: given };
    const missing = missingRoms(roms.images, config).map(describeSocket).join("; ");
    if (missing !== "")
      throw new InputError(`the ${nameOf(config)} needs ROMs, whose address goes in the roms attribute: ${missing}`);
    return { config, roms, start };
  } finally {
    jobs.close();
  }
}

async function whatToRun(
  jobs: JobWorker,
  request: EmbedRequest,
  opened: readonly Opened[],
): Promise<Omit<Prepared, "roms">> {
  const { options, program, src } = request;
  const found = src && opened.find((each) => "notes" in each);
  const machine = found?.contents.machine ?? request.machine ?? "spectrum";
  if (machine !== (request.machine ?? machine))
    throw new InputError(`${found?.contents.name} is for the ${nameOf(machine)}`);
  const { config } = resolveSpec({ machine, options });
  const running = (file: TapeFile): Omit<Prepared, "roms"> => ({
    config,
    start: (worker) => worker.runProgram(file, undefined, options),
  });

  const listing = found?.kind === "listing" ? found.contents.text : request.listing;
  if (listing !== undefined)
    return running(await jobs.run("listings", (module) => module.listingFile(listing, machine)));
  if (found?.kind === "tape") return { config, start: (worker) => worker.loadTape(found.contents, 0, options) };
  if (found?.kind === "snapshot") return { config, start: (worker) => worker.restore(found.contents) };
  if (program !== undefined)
    return running(await jobs.run("library", (module) => module.programFile(undefined, program, machine)));
  const book = opened.find((each) => each.kind === "book");
  if (book !== undefined) {
    const record = { ...book.contents, id: "src", updated: 0 };
    const [first] = (await jobs.run("library", (module) => module.programList(record))).programs;
    return running(await jobs.run("library", (module) => module.programFile(record, first.id, machine)));
  }
  if (src !== undefined) throw new InputError(`there is nothing to run in ${src.pathname}`);
  return { config, start: (worker) => worker.restart() };
}
