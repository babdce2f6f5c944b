// Every worker starts here, whether it is to run a machine or to do jobs, so that they share their code.
import { expose, proxy, type ProxyMarked } from "comlink";
import type { MachineConfig } from "../tapes/common/config.ts";
import { JOB_MODULES, type JobModuleName } from "./jobs/modules.ts";
import type { WorkerEvent } from "./player/protocol.ts";
import type { RomLibrary } from "./player/roms.ts";
import { FAMILIES } from "./player/worker/families.ts";
import { PlayerWorker } from "./player/worker/player-worker.ts";

const api = {
  ping(): void {},

  async player(
    { machine, options }: MachineConfig,
    roms: RomLibrary,
    canvas: OffscreenCanvas,
    send: (event: WorkerEvent) => void,
  ): Promise<PlayerWorker & ProxyMarked> {
    return proxy(new PlayerWorker(await FAMILIES[machine](), options, roms, canvas, send));
  },

  async jobs(name: JobModuleName): Promise<ProxyMarked> {
    return proxy({ ...(await JOB_MODULES[name]()) });
  },
};

export type WorkerApi = typeof api;

expose(api);
