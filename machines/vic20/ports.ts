import type { Alarm } from "../../cores/clock.ts";
import type { Mos6502 } from "../../cores/mos6502/mos6502.ts";
import type { State } from "../../cores/state.ts";
import { Via6522 } from "../chips/via6522.ts";
import { REGISTER } from "../chips/via6522-registers.ts";
import type { DeckListener } from "../io/deck.ts";
import type { Machine } from "../machine.ts";
import { LEFT_SHIFT, RESTORE, SHIFT_LOCK, type Switch } from "./keyboard.ts";

/** Port A of the first VIA. Every input is active low. */
const SERIAL_CLOCK = 0x01;
const SERIAL_DATA = 0x02;
const JOYSTICK_UP = 0x04;
const JOYSTICK_DOWN = 0x08;
const JOYSTICK_LEFT = 0x10;
const JOYSTICK_FIRE = 0x20;
const TAPE_SENSE = 0x40;
/** Port B of the second VIA drives the keyboard's columns, and two of its pins have a second job. */
const TAPE_WRITE = 0x08;
const JOYSTICK_RIGHT = 0x80;
const COLUMNS = 8;
/** How far the stick must lean to close a switch. */
const JOYSTICK_THROW = 0.5;

/**
 * The two VIAs and what is wired to them.
 *
 *     first, to NMI:   CA1 RESTORE     CA2 tape motor     PA joystick, tape sense, serial in    PB user port
 *     second, to IRQ:  CA1 tape read   CA2, CB2 serial out     PA keyboard rows     PB keyboard columns
 */
export class Ports implements DeckListener {
  readonly first: Via6522;
  readonly second: Via6522;
  /** The second VIA's port B before its latest change. */
  private columnsDriven = 0xff;
  private readonly machine: Machine;
  private readonly edgeAlarm: Alarm;

  constructor(machine: Machine, cpu: Mos6502) {
    const { clock, deck } = machine;
    this.machine = machine;
    this.first = new Via6522(clock, 1, {
      irq: cpu.nmi.connect(),
      inputA: () => ~this.firstPortPulledLow(),
      ca2: (level, at) => this.driveMotor(!level, at),
    });
    this.second = new Via6522(clock, 1, {
      irq: cpu.irq.connect(),
      inputA: () => ~this.rowsPulledLow(),
      inputB: () => ~this.columnsPulledLow(),
      outputsChanged: () => this.writeTape(),
    });
    this.edgeAlarm = clock.alarm((at) => this.hearTapeUntil(at));
    deck.listener = this;
    deck.setMotor(false);
  }

  reset(): void {
    this.first.reset();
    this.second.reset();
    this.awaitEdge();
  }

  catchUp(): void {
    this.machine.clock.ringDueAlarms();
    this.hearTapeUntil(this.machine.clock.now);
    this.first.catchUp();
    this.second.catchUp();
  }

  writeSecond(register: number, value: number): void {
    // This register chooses which of the tape's edges counts.
    if (register === REGISTER.pcr) this.catchUp();
    this.second.write(register, value);
    if (register === REGISTER.pcr) this.awaitEdge();
  }

  deckChanged(): void {
    const { clock, deck } = this.machine;
    this.second.setCa1(deck.level === 1, clock.now);
    this.awaitEdge();
  }

  keysChanged(): void {
    this.first.setCa1(!this.isClosed(RESTORE), this.machine.clock.now);
  }

  serialise(state: State): void {
    state.part("first", this.first);
    state.part("second", this.second);
    this.columnsDriven = state.u8("columnsDriven", this.columnsDriven);
    this.awaitEdge();
  }

  /** The VIA may report the end of a pulse on this line late. */
  private driveMotor(on: boolean, at: number): void {
    const { deck } = this.machine;
    this.hearTapeUntil(at);
    deck.setMotorAt(on, at);
    this.second.setCa1(deck.level === 1, at);
    this.awaitEdge();
  }

  private hearTapeUntil(tick: number): void {
    const { deck } = this.machine;
    while (deck.nextEdge <= tick) {
      const at = deck.nextEdge;
      this.second.setCa1(deck.levelAt(at) === 1, at);
    }
    this.awaitEdge();
  }

  private awaitEdge(): void {
    const { deck } = this.machine;
    this.edgeAlarm.set(this.second.nextCa1EdgeIsIdle ? deck.edgeAhead(1) : deck.nextEdge);
  }

  /** Nothing is on the serial bus, so its lines read back as the second VIA pulls them, through inverters. */
  private firstPortPulledLow(): number {
    const { joystick, deck } = this.machine;
    return (
      (this.second.ca2 ? SERIAL_CLOCK : 0) |
      (this.second.cb2 ? SERIAL_DATA : 0) |
      (joystick.y < -JOYSTICK_THROW ? JOYSTICK_UP : 0) |
      (joystick.y > JOYSTICK_THROW ? JOYSTICK_DOWN : 0) |
      (joystick.x < -JOYSTICK_THROW ? JOYSTICK_LEFT : 0) |
      (joystick.fire ? JOYSTICK_FIRE : 0) |
      (deck.playing ? TAPE_SENSE : 0)
    );
  }

  private rowsPulledLow(): number {
    let rows = 0;
    for (let low = ~this.second.portB & 0xff; low !== 0; low &= low - 1) {
      const column = 31 - Math.clz32(low & -low);
      rows |= this.closedIn(column);
    }
    return rows;
  }

  /** The matrix has no diodes, so it can be scanned either way. */
  private columnsPulledLow(): number {
    const rows = ~this.second.portA;
    let columns = this.machine.joystick.x > JOYSTICK_THROW ? JOYSTICK_RIGHT : 0;
    for (let column = 0; column < COLUMNS; column++) {
      if (this.closedIn(column) & rows) columns |= 1 << column;
    }
    return columns;
  }

  private closedIn(column: number): number {
    const locked = column === LEFT_SHIFT.line && this.isClosed(SHIFT_LOCK);
    return this.machine.keys.lines[column] | (locked ? 1 << LEFT_SHIFT.bit : 0);
  }

  private isClosed({ line, bit }: Switch): boolean {
    return (this.machine.keys.lines[line] & (1 << bit)) !== 0;
  }

  /**
   * Our recorder has no RECORD key, and must not record the keyboard being scanned. A scan moves other columns along
   * with the write line; a save moves it alone. The Datassette plays back inverted.
   */
  private writeTape(): void {
    const { clock, deck, recorder } = this.machine;
    const driven = this.second.portB;
    if (deck.motor && (driven ^ this.columnsDriven) === TAPE_WRITE) {
      recorder.record(clock.now, driven & TAPE_WRITE ? 0 : 1);
    }
    this.columnsDriven = driven;
  }
}
