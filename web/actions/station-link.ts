import { signal } from "@preact/signals";
import { proxy, type Remote, transfer } from "comlink";
import type { Chord } from "../../machines/io/keyboard.ts";
import type { RomSet } from "../../roms-loader/rom-set.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import type { Station } from "../worker/station.ts";
import type { StationEvent } from "../worker/status.ts";
import { WorkerLink } from "../worker/worker-link.ts";
import { attempt, Cancelled } from "./notices.ts";

export type StationJob<T = unknown> = (station: Remote<Station>) => Promise<T>;

/** The page's end of one machine: its worker, and the canvas that the worker draws on. */
export class StationLink {
  readonly canvas = document.createElement("canvas");
  readonly roms: RomSet;
  readonly presses = signal(0);
  private readonly link: WorkerLink;
  private readonly station: Promise<Remote<Station>>;
  private readonly sizes: ResizeObserver;
  private lastQuestion: Promise<unknown> = Promise.resolve();

  constructor(id: MachineId, roms: RomSet, onEvent: (event: StationEvent) => void, onDeath: (reason: Error) => void) {
    const surface = this.canvas.transferControlToOffscreen();
    this.roms = roms;
    this.link = new WorkerLink(id, onDeath).watch();
    this.station = this.link.call((api) => api.station(id, roms, transfer(surface, [surface]), proxy(onEvent)));
    this.sizes = new ResizeObserver(([{ contentRect }]) => {
      this.tell((station) =>
        station.resize(contentRect.width * devicePixelRatio, contentRect.height * devicePixelRatio),
      );
    });
    this.sizes.observe(this.canvas);
  }

  /** Later jobs wait until this one is done. */
  ask<T>(job: StationJob<T>): Promise<T> {
    const answer = this.send(job);
    this.lastQuestion = answer.catch(() => {});
    return answer;
  }

  /** For a job that the station does at a stroke, so that a burst of keys need not wait for replies. */
  tell(job: StationJob): void {
    void attempt(() => this.send(job));
  }

  press(source: string, stroke: string | Chord, isRepeat = false): void {
    this.presses.value++;
    this.tell((station) => station.press(source, stroke, isRepeat));
  }

  hold(source: string, chord: Chord): void {
    this.presses.value++;
    this.tell((station) => station.hold(source, chord));
  }

  close(): void {
    this.sizes.disconnect();
    this.link.end(new Cancelled());
  }

  private send<T>(job: StationJob<T>): Promise<T> {
    const turn = this.lastQuestion;
    return this.link.call(() => turn.then(() => this.station).then(job));
  }
}
