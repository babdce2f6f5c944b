// Every worker starts here, whether it is to run a machine or to do jobs, so that they share their code.
import { expose, proxy, type ProxyMarked } from "comlink";
import { JOB_MODULES, type JobModuleName } from "./jobs/modules.ts";
import { PlayerWorker } from "./player/worker/player-worker.ts";

const api = {
  ping(): void {},

  async player(...parts: ConstructorParameters<typeof PlayerWorker>): Promise<PlayerWorker & ProxyMarked> {
    const { PlayerWorker } = await import("./player/worker/player-worker.ts");
    return proxy(new PlayerWorker(...parts));
  },

  async jobs(name: JobModuleName): Promise<ProxyMarked> {
    return proxy({ ...(await JOB_MODULES[name]()) });
  },
};

export type WorkerApi = typeof api;

expose(api);
