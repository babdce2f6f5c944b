import { signal } from "@preact/signals";
import { proxy, type Remote, transfer } from "comlink";
import type { Chord } from "../../machines/io/keyboard.ts";
import { type MachineSpec, resolveSpec } from "../../machines/spec.ts";
import type { MachineConfig } from "../../tapes/common/config.ts";
import type { SoundCard } from "./audio/sound-card.ts";
import { Cancelled } from "./errors.ts";
import { SWITCHED_OFF, type WorkerEvent } from "./protocol.ts";
import type { RomLibrary } from "./roms.ts";
import { observePixelSize } from "./screen/pixel-size.ts";
import { WorkerConnection } from "./worker-connection.ts";
import type { PlayerWorker } from "./worker/player-worker.ts";

const MOST_ANNOUNCEMENTS = 20;

export type PlayerJob<T = unknown> = (worker: Remote<PlayerWorker>) => Promise<T>;

export type PlayerEvent =
  | Exclude<WorkerEvent, { type: "status" | "printed" }>
  /** Something that was sent without waiting for an answer has failed. */
  | { readonly type: "error"; readonly error: unknown }
  /** The worker has gone, and the player can only be closed. */
  | { readonly type: "died"; readonly reason: string };

export interface PlayerOptions {
  readonly config: MachineConfig;
  readonly roms: RomLibrary;
  readonly onEvent: (event: PlayerEvent) => void;
}

/** One running machine: its worker, its canvas and what it reports. It stores nothing, and knows of no other. */
export class Player {
  readonly canvas = document.createElement("canvas");
  readonly status = signal(SWITCHED_OFF);
  /** What screen readers are to say next. */
  readonly announcements = signal<readonly { readonly id: number; readonly text: string }[]>([]);
  readonly presses = signal(0);
  private readonly firstConfig: MachineConfig;
  private readonly onEvent: (event: PlayerEvent) => void;
  private readonly connection: WorkerConnection;
  private readonly worker: Promise<Remote<PlayerWorker>>;
  private readonly sizes: ResizeObserver;
  private readonly closing = new AbortController();
  private lastRequest: Promise<unknown> = Promise.resolve();

  constructor({ config, roms, onEvent }: PlayerOptions) {
    const surface = this.canvas.transferControlToOffscreen();
    const receive = proxy((event: WorkerEvent) => this.receive(event));
    this.firstConfig = config;
    this.onEvent = onEvent;
    this.connection = new WorkerConnection(config.machine, ({ message }) =>
      onEvent({ type: "died", reason: message }),
    ).watch();
    this.worker = this.connection.call((api) => api.player(config, roms, transfer(surface, [surface]), receive));
    this.sizes = observePixelSize(this.canvas, (width, height) => this.send((worker) => worker.resize(width, height)));
  }

  get spec(): MachineSpec {
    return resolveSpec(this.status.peek().config ?? this.firstConfig);
  }

  /** Later jobs wait until this one is done. */
  request<T>(job: PlayerJob<T>): Promise<T> {
    const answer = this.enqueue(job);
    this.lastRequest = answer.catch(() => {});
    return answer;
  }

  /** For a job that the worker does at a stroke, so that a burst of keys need not wait for replies. */
  send(job: PlayerJob): void {
    this.reportFailure(this.enqueue(job));
  }

  press(source: string, stroke: string | Chord, isRepeat = false): void {
    this.presses.value++;
    this.send((worker) => worker.press(source, stroke, isRepeat));
  }

  hold(source: string, chord: Chord): void {
    this.presses.value++;
    this.send((worker) => worker.hold(source, chord));
  }

  paste(text: string): void {
    this.reportFailure(this.request((worker) => worker.paste(text)));
  }

  connectSound(soundCard: SoundCard): void {
    const connect = (port: MessagePort): void => this.send((worker) => worker.connectSound(transfer(port, [port])));
    this.reportFailure(soundCard.openChannel(this.closing.signal).then(connect));
  }

  close(): void {
    this.sizes.disconnect();
    this.closing.abort();
    this.connection.end(new Cancelled());
  }

  private enqueue<T>(job: PlayerJob<T>): Promise<T> {
    const turn = this.lastRequest;
    return this.connection.call(() => turn.then(() => this.worker).then(job));
  }

  private reportFailure(work: Promise<unknown>): void {
    work.catch((error: unknown) => error instanceof Cancelled || this.onEvent({ type: "error", error }));
  }

  private receive(event: WorkerEvent): void {
    if (event.type === "status") return void (this.status.value = { ...this.status.value, ...event.change });
    if (event.type === "printed") return this.announce(event.text);
    if (event.type === "failed") {
      const { message, line } = event.error;
      this.announce(line === null ? message : `${message} in line ${line}`);
    }
    this.onEvent(event);
  }

  private announce(text: string): void {
    const id = (this.announcements.value.at(-1)?.id ?? 0) + 1;
    this.announcements.value = [...this.announcements.value, { id, text }].slice(-MOST_ANNOUNCEMENTS);
  }
}
