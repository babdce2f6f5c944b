import type { Session } from "../session/session.ts";
import { Inspector } from "./inspector.ts";
import type { Boundary } from "./statements.ts";
import { NO_STATEMENT } from "./target.ts";

/** When a statement began. Its address is NO_STATEMENT for a direct command or the prompt. */
export interface LogEntry {
  readonly tick: number;
  readonly address: number;
  readonly line: number;
}

/** Ten minutes can be millions of entries, so they are kept as columns. */
class Block {
  readonly ticks: number[] = [];
  readonly addresses: number[] = [];
  readonly lines: number[] = [];
  mayHaveCommand = false;

  add(tick: number, boundary: Boundary): void {
    this.mayHaveCommand ||= boundary === null;
    this.ticks.push(tick);
    this.addresses.push(boundary?.address ?? NO_STATEMENT);
    this.lines.push(boundary?.line.number ?? 0);
  }

  entry(index: number): LogEntry {
    return { tick: this.ticks[index], address: this.addresses[index], line: this.lines[index] };
  }
}

const BLOCK_LENGTH = 4096;

/** Every statement that ran in one span of a session. It grows forwards as the machine runs, and backwards by replay. */
export class StatementLog {
  /** It goes up whenever entries come or go anywhere but at the end. */
  revision = 0;
  private readonly session: Session;
  private blocks: Block[] = [];
  private from: number;
  private to: number;
  private clock: { readonly now: number };

  constructor(session: Session) {
    this.session = session;
    this.clock = session.machine.clock;
    this.from = this.to = session.now;
  }

  /** Listens to the session's present machine, and returns the way to stop. */
  follow({ basic, machine: { clock } }: Inspector): () => void {
    this.to = Math.max(this.to, this.clock.now);
    this.clock = clock;
    if (clock.now < this.from || clock.now > this.to) {
      this.blocks = [];
      this.from = this.to = clock.now;
      this.revision++;
    }
    return basic?.statements.watchBoundaries((boundary) => this.append(clock.now, boundary)) ?? (() => {});
  }

  forgetFuture(): void {
    const { now } = this.clock;
    if (this.to <= now) return;
    this.blocks = this.blocks.filter(({ ticks }) => ticks[0] < now);
    const last = this.blocks.at(-1) ?? new Block();
    last.ticks.length = last.addresses.length = last.lines.length = last.ticks.findLastIndex((tick) => tick < now) + 1;
    this.to = now;
    this.revision++;
  }

  /** Replays one more stretch. False if history goes back no further. */
  extend(): boolean {
    const [stretch] = this.session.stretchesBefore(this.from);
    if (stretch === undefined) return false;
    const block = new Block();
    if (!stretch.isIdle) {
      stretch.replay((machine) => {
        new Inspector(machine).basic?.statements.watchBoundaries((boundary) => {
          if (machine.clock.now >= stretch.from) block.add(machine.clock.now, boundary);
        });
      });
    }
    if (block.ticks.length > 0) this.blocks.unshift(block);
    this.from = stretch.from;
    this.revision++;
    return true;
  }

  /** Those that it has from before `tick`, the latest first. */
  *before(tick: number): Generator<LogEntry> {
    for (const block of this.blocks.filter(({ ticks }) => ticks[0] < tick).reverse()) {
      for (let at = block.ticks.findLastIndex((one) => one < tick); at >= 0; at--) yield block.entry(at);
    }
  }

  /** Whether it holds a command, and then the first statement of a program, before `tick`. */
  hasStartBefore(tick: number): boolean {
    let afterCommand = false;
    for (const { ticks, addresses, mayHaveCommand } of this.blocks) {
      for (let at = 0; (afterCommand || mayHaveCommand) && ticks[at] < tick; at++) {
        if (addresses[at] === NO_STATEMENT) afterCommand = true;
        else if (afterCommand) return true;
      }
    }
    return false;
  }

  /** The earliest first, up to but without `to`. */
  forEachBetween(from: number, to: number, visit: (entry: LogEntry) => void): void {
    for (const block of this.blocks) {
      const { ticks } = block;
      if (ticks[ticks.length - 1] < from) continue;
      for (let at = 0; at < ticks.length && ticks[at] < to; at++) if (ticks[at] >= from) visit(block.entry(at));
    }
  }

  private append(tick: number, boundary: Boundary): void {
    if (tick < this.to) return;
    const { blocks } = this;
    if ((blocks.at(-1)?.ticks.length ?? BLOCK_LENGTH) >= BLOCK_LENGTH) {
      blocks.push(new Block());
      while (blocks.length > 2 && blocks[1].ticks[0] <= this.session.earliest) blocks.shift();
    }
    blocks[blocks.length - 1].add(tick, boundary);
    this.to = tick + 1;
  }
}
