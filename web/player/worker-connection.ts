import { type Remote, wrap } from "comlink";
import type { WorkerApi } from "../worker.ts";
import workerUrl from "../worker.ts?worker&url";

const PING_MILLISECONDS = 2000;
/** A worker that the browser kills says nothing, so it is given up after missing this many pings in a row. */
const MOST_MISSED_PINGS = 15;

let importingScript: string | undefined;

/** A worker's script must be of its page's origin. In another site's page it is one line, which imports ours. */
function scriptAddress(): string {
  const { href, origin } = new URL(workerUrl, location.href);
  if (origin === globalThis.origin) return href;
  return (importingScript ??= URL.createObjectURL(
    new Blob([`import ${JSON.stringify(href)};`], { type: "text/javascript" }),
  ));
}

/** The page's end of a worker. No call hangs if the worker dies. */
export class WorkerConnection {
  private readonly worker: Worker;
  private readonly api: Remote<WorkerApi>;
  private readonly waiting = new Set<(reason: Error) => void>();
  private readonly onDeath: (reason: Error) => void;
  private watchdog = 0;
  private ended: Error | undefined = undefined;

  constructor(name: string, onDeath: (reason: Error) => void = () => {}) {
    this.worker = new Worker(scriptAddress(), { type: "module", name });
    this.api = wrap(this.worker);
    this.onDeath = onDeath;
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.die(event.message || "its script could not be loaded");
    };
  }

  /** For a worker that is never busy for long. */
  watch(): this {
    let missed = 0;
    this.watchdog = window.setInterval(() => {
      if (++missed > MOST_MISSED_PINGS) this.die("it stopped answering");
      else void this.api.ping().then(() => (missed = 0));
    }, PING_MILLISECONDS);
    return this;
  }

  call<T>(request: (api: Remote<WorkerApi>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.ended !== undefined) return reject(this.ended);
      this.waiting.add(reject);
      request(this.api)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  /** Calls that are under way, and any that follow, fail with `reason`. */
  end(reason: Error): void {
    this.ended = reason;
    this.worker.terminate();
    clearInterval(this.watchdog);
    for (const reject of this.waiting) reject(reason);
  }

  private die(why: string): void {
    const reason = new Error(`the worker died: ${why}`);
    this.end(reason);
    this.onDeath(reason);
  }
}
