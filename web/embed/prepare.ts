import type { Launch } from "../../machines/launch/launch.ts";
import { withMedium } from "../../machines/launch/slots.ts";
import { resolveSpec } from "../../machines/spec.ts";
import { missingRoms } from "../../roms-loader/choose.ts";
import { assignRom } from "../../roms-loader/recognise.ts";
import type { RomImage } from "../../roms-loader/rom-set.ts";
import { describeSocket } from "../../roms-loader/sockets.ts";
import { type MachineConfig, nameOf } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { JobWorker } from "../jobs/client.ts";
import type { Opened } from "../jobs/types.ts";
import type { PlayerJob } from "../player/player.ts";
import type { ProgramFile } from "../player/protocol.ts";
import { fetchSuppliedRoms, type RomLibrary } from "../player/roms.ts";
import type { EmbedRequest } from "./attributes.ts";
import { fetchFile } from "./fetch-file.ts";

/** All that a player needs to run what an element asks for. */
export interface Prepared {
  readonly config: MachineConfig;
  readonly roms: RomLibrary;
  readonly start: PlayerJob;
}

type Plan = Omit<Prepared, "roms">;

const isSideways = (opened: Opened): opened is Opened & { kind: "sideways" } => opened.kind === "sideways";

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

    const known = opened.flatMap((each) => (each.kind === "roms" ? each.images : []));
    const { config, start } = await whatToRun(jobs, request, opened, [...supplied, ...known]);
    const assigned = opened.flatMap((each) => (each.kind === "unknown-rom" ? assignRom(each.file, config) : []));
    const given = [...known, ...assigned];
    const roms = {
      images: [...supplied, ...given],
      preferred: given.filter((rom) => rom.machine === "spectrum" || assigned.includes(rom)),
    };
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
  images: readonly RomImage[],
): Promise<Plan> {
  const { options, program, src } = request;
  const runnable = src === undefined ? [] : opened.filter((each) => "notes" in each);
  // Notes that come with a tape often have numbered lines.
  const found = runnable.find(({ kind }) => kind !== "listing") ?? runnable.at(0);
  const machine = found?.contents.machine ?? request.machine ?? (opened.some(isSideways) ? "bbc" : "spectrum");
  if (machine !== (request.machine ?? machine))
    throw new InputError(`${found?.contents.name} is for the ${nameOf(machine)}`);
  const sideways = opened.filter(isSideways).map(({ file }) => file);
  const plain: Launch = { config: resolveSpec({ machine, options }).config, media: {}, notes: [] };
  const { config, media } = sideways.reduce((launch, rom) => withMedium(launch, "sideways", rom), plain);
  const wishes = { preferred: {}, insisted: config.options };
  /** The sideways ROMs go in first, and stay for whatever is run. */
  const plan = (config: MachineConfig, job?: PlayerJob): Plan => ({
    config,
    start: async (worker) => {
      if (job === undefined || sideways.length > 0) await worker.restart(config.options, media);
      await job?.(worker);
    },
  });
  const running = (file: ProgramFile): Plan =>
    plan({ machine, options: file.options ?? {} }, (worker) => worker.runProgram(file, undefined, options));

  const listing = found?.kind === "listing" ? found.contents.text : request.listing;
  if (listing !== undefined)
    return running(await jobs.run("listings", (module) => module.listingFile(listing, config)));
  if (found?.kind === "tape") {
    const { config } = await jobs.run("tapes", (module) => module.configForTape(found.contents, 0, wishes));
    return plan(config, (worker) => worker.loadTape(found.contents, 0, config.options));
  }
  if (found?.kind === "snapshot")
    return plan({ machine, options: found.contents.options ?? {} }, (worker) => worker.restore(found.contents));
  if (found?.kind === "disc" || found?.kind === "cartridge") {
    const { launch } = await jobs.run("media", (module) => module.planFirstLaunch(found.contents, wishes, images));
    return plan(launch.config, (worker) => worker.launch(launch, found.contents.name));
  }
  if (program !== undefined)
    return running(await jobs.run("library", (module) => module.programFile(undefined, program, config)));
  const book = opened.find((each) => each.kind === "book");
  if (book !== undefined) {
    const record = { ...book.contents, id: "src", updated: 0 };
    const [first] = (await jobs.run("library", (module) => module.programList(record))).programs;
    return running(await jobs.run("library", (module) => module.programFile(record, first.id, config)));
  }
  if (src !== undefined && sideways.length === 0) throw new InputError(`there is nothing to run in ${src.pathname}`);
  return plan(config);
}
