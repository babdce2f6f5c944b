import type { Bus } from "../../cores/bus.ts";
import type { Mos6502 } from "../../cores/mos6502/mos6502.ts";
import type { State } from "../../cores/state.ts";
import { AcornBasic } from "../acorn/acorn-basic.ts";
import { Machine, type MachineParts } from "../machine.ts";
import { ElectronBoard } from "./board.ts";
import { BREAK_LINE } from "./keyboard.ts";
import { CYCLE_TICKS } from "./timing.ts";
import { ELECTRON_TYPING } from "./typing.ts";

const PAGED_ROM = { start: 0x8000, end: 0xc000 };

/** The Acorn Electron, with no expansions. */
export class Electron extends Machine {
  readonly bus: Bus;
  readonly cpu: Mos6502;
  readonly basic: AcornBasic;
  private readonly board: ElectronBoard;
  private heldInReset = false;

  constructor(parts: MachineParts) {
    super(parts);
    this.board = new ElectronBoard(this);
    this.bus = this.board.bus;
    this.cpu = this.board.cpu;
    this.basic = new AcornBasic(this, this.cpu, ELECTRON_TYPING);
    this.reset();
  }

  reset(): void {
    this.clock.ringDueAlarms();
    this.board.reset();
  }

  override bankAt(address: number): string | undefined {
    return address >= PAGED_ROM.start && address < PAGED_ROM.end ? this.board.ula.paged : undefined;
  }

  peek(address: number): number {
    return this.board.peek(address & 0xffff);
  }

  poke(address: number, value: number): void {
    this.board.poke(address & 0xffff, value);
  }

  screenText(): string[] {
    return this.basic.screen.rows(this.board.ula.video.layout);
  }

  override litLamps(): string[] {
    return this.board.ula.capsLockLamp ? ["caps lock"] : [];
  }

  protected execute(): void {
    if (!this.heldInReset) return this.cpu.run();
    const { clock } = this;
    clock.now += Math.max(1, Math.ceil((clock.deadline - clock.now) / CYCLE_TICKS)) * CYCLE_TICKS;
  }

  protected catchUp(): void {
    this.board.ula.catchUp();
  }

  protected inputChanged(): void {
    this.board.keyboard.keysChanged();
    const released = this.heldInReset && !this.breakIsDown;
    this.heldInReset = this.breakIsDown;
    if (this.heldInReset) this.board.ula.reset();
    else if (released) this.reset();
  }

  protected serialiseBoard(state: State): void {
    this.board.serialise(state);
    this.heldInReset = this.breakIsDown;
  }

  private get breakIsDown(): boolean {
    return this.keys.lines[BREAK_LINE] !== 0;
  }
}
