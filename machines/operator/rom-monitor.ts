import * as v from "valibot";
import type { State } from "../../cores/state.ts";
import { crc32 } from "../../tapes/common/crc32.ts";
import type { Machine } from "../machine.ts";
import type { BasicError, KeyRequest, RomEvents } from "./basic-rom.ts";

const REQUESTS: readonly KeyRequest[] = ["command", "input", "poll", "continue"];
/** A waiting loop asks at least this often. */
const ASKING_SECONDS = 0.1;
/** A polling loop that changes nothing for this long is only waiting for a key. */
const IDLE_SECONDS = 1;
const POLL_SECONDS = 0.25;
/** With an unknown ROM, a screen that stands still for this long is taken to be waiting for a key. */
const STILL_SECONDS = 0.75;
const MOST_PRINTED = 1 << 24;

/** Follows a known ROM through watchpoints, and any other by its screen. */
export class RomMonitor {
  /** False with an unknown ROM. */
  readonly watching: boolean;
  printed = "";
  error: BasicError | null = null;
  /** What the ROM last wanted a key for, and when. */
  lastRequest: KeyRequest = "command";
  lastRequestAt = -Infinity;
  private readonly machine: Machine;
  /** When anything last happened, apart from asking for a key. */
  private activeAt = 0;
  private keyMovedAt = 0;
  private polledAt = 0;
  /** A checksum of what the last poll found. */
  private lastSeen = 0;
  private lastScreen: string[] = [];

  constructor(machine: Machine, handlers: Pick<RomEvents, "wantsKey" | "tookKey" | "wantsDeck">) {
    this.machine = machine;
    this.watching = machine.basic.watch({
      ...handlers,
      wantsKey: (request, site) => {
        if (request !== this.lastRequest) this.noteActivity();
        this.lastRequest = request;
        this.lastRequestAt = machine.seconds;
        handlers.wantsKey(request, site);
      },
      printed: (text) => this.notePrinted(text),
      acted: () => this.noteActivity(),
      failed: (error) => (this.error = error),
    });
  }

  /** What the ROM wants a key for at this moment, if it does. */
  get request(): KeyRequest | undefined {
    const fresh = this.lastRequestAt > this.keyMovedAt && this.machine.seconds - this.lastRequestAt < ASKING_SECONDS;
    return fresh ? this.lastRequest : undefined;
  }

  /** For how long nothing has happened. */
  get quietSeconds(): number {
    return this.machine.seconds - this.activeAt;
  }

  /** Whether a program is doing nothing but ask for a key. */
  get waitingForInput(): boolean {
    return this.request === "input" || (this.request === "poll" && this.quietSeconds >= IDLE_SECONDS);
  }

  get screenIsStill(): boolean {
    return this.quietSeconds >= STILL_SECONDS && this.machine.seconds >= this.machine.basic.bootSeconds;
  }

  /** Earlier requests no longer count. */
  keyMoved(): void {
    this.keyMovedAt = this.machine.seconds;
    this.noteActivity();
  }

  /** Looks for the changes that no watchpoint reports. */
  poll(): void {
    const { machine } = this;
    if (machine.seconds - this.polledAt < POLL_SECONDS) return;
    this.polledAt = machine.seconds;
    if (machine.driveIsWorking) this.noteActivity();
    if (!this.watching) this.readScreen();
    else if (this.request !== "poll") this.noteActivityUnlessBlocked();
    else this.compare([machine.basic.variables(), machine.screenText()]);
  }

  serialise(state: State): void {
    this.lastRequest = REQUESTS[state.integer("request", REQUESTS.indexOf(this.lastRequest), 0, REQUESTS.length - 1)];
    this.lastRequestAt = state.time("requestAt", this.lastRequestAt);
    this.activeAt = state.time("activeAt", this.activeAt);
    this.keyMovedAt = state.time("keyMovedAt", this.keyMovedAt);
    this.polledAt = state.time("polledAt", this.polledAt);
    this.lastSeen = state.integer("lastSeen", this.lastSeen);
    this.lastScreen = state.list("lastScreen", this.lastScreen, v.string());
  }

  private noteActivityUnlessBlocked(): void {
    if (this.request === undefined) this.noteActivity();
  }

  private readScreen(): void {
    // A flashing cursor is no sign of life.
    const screen = this.machine.screenText().map((row) => row.replace(/[_▒█]/g, " ").trimEnd());
    const newRows = screen.filter((row) => row !== "" && !this.lastScreen.includes(row));
    for (const row of newRows) this.notePrinted(`${row}\n`);
    this.lastScreen = screen;
    this.compare([screen, this.machine.deck.seconds]);
  }

  private compare(found: unknown): void {
    const seen = crc32(new TextEncoder().encode(JSON.stringify(found)));
    if (seen !== this.lastSeen) this.noteActivity();
    this.lastSeen = seen;
  }

  private notePrinted(text: string): void {
    if (this.printed.length >= MOST_PRINTED) this.printed = this.printed.slice(MOST_PRINTED / 2);
    this.printed += text;
    this.noteActivity();
  }

  private noteActivity(): void {
    this.activeAt = this.machine.seconds;
  }
}
