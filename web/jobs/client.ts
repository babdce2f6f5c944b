import type { Remote } from "comlink";
import { Cancelled } from "../player/errors.ts";
import { WorkerConnection } from "../player/worker-connection.ts";
import type { JobModule, JobModuleName } from "./modules.ts";

export type Job<Name extends JobModuleName, T> = (module: Remote<JobModule<Name>>) => Promise<T>;

/** The page's end of a worker that does jobs. */
export class JobWorker {
  readonly connection: WorkerConnection;
  /** Comlink closes a proxy that is collected, even in mid-call, so these are held on to. */
  private readonly modules = new Map<JobModuleName, Promise<unknown>>();

  constructor(name: string, onDeath?: () => void) {
    this.connection = new WorkerConnection(name, onDeath);
  }

  run<Name extends JobModuleName, T>(name: Name, job: Job<Name, T>): Promise<T> {
    return this.connection.call(async (api) => {
      if (!this.modules.has(name)) this.modules.set(name, api.jobs(name));
      return job((await this.modules.get(name)) as Remote<JobModule<Name>>);
    });
  }

  close(): void {
    this.connection.end(new Cancelled());
  }
}

/** Jobs remember nothing that they cannot work out again, so a worker that dies is simply replaced. */
let shared: JobWorker | undefined;

/** For work that takes a moment. */
export function runJob<Name extends JobModuleName, T>(name: Name, job: Job<Name, T>): Promise<T> {
  if (shared === undefined) {
    shared = new JobWorker("workshop", () => (shared = undefined));
    shared.connection.watch();
  }
  return shared.run(name, job);
}
