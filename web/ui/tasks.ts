import { signal } from "@preact/signals";
import { proxy, type Remote } from "comlink";
import { JobWorker } from "../jobs/client.ts";
import type { JobModule, JobModuleName } from "../jobs/modules.ts";

interface Task {
  readonly label: string;
  /** From 0 to 1, where it is known. */
  readonly progress?: number;
  readonly cancel: () => void;
}

export const tasks = signal<readonly Task[]>([]);

/** For work that may take long. It gets a worker of its own, shows its progress, and can be cancelled. */
export async function runCancellableJob<Name extends JobModuleName, T>(
  label: string,
  name: Name,
  job: (module: Remote<JobModule<Name>>, onProgress: (fraction: number) => void) => Promise<T>,
): Promise<T> {
  const worker = new JobWorker(label);
  const task: Task = { label, cancel: () => worker.close() };
  const isMine = ({ cancel }: Task): boolean => cancel === task.cancel;
  const onProgress = (progress: number): void => {
    tasks.value = tasks.value.map((each) => (isMine(each) ? { ...task, progress } : each));
  };
  tasks.value = [...tasks.value, task];
  try {
    return await worker.run(name, (module) => job(module, proxy(onProgress)));
  } finally {
    worker.close();
    tasks.value = tasks.value.filter((each) => !isMine(each));
  }
}
