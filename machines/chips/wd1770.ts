import type { Alarm, Clock } from "../../cores/clock.ts";
import type { InterruptPin } from "../../cores/interrupt-line.ts";
import type { State } from "../../cores/state.ts";
import type { DiscDrives } from "../io/disc-drives.ts";
import {
  CRC_PRESET,
  crcAfter,
  DATA_MARK,
  DELETED_MARK,
  FmField,
  GAP_AFTER_ID,
  ID_LENGTH,
  ID_MARK,
  isDataMark,
  MARK,
} from "./fm-field.ts";

// prettier-ignore
const PHASES = [
  "idle", "spinUp", "stepping", "settling", "ending",
  "findId", "readId", "findData", "readData", "passGap", "writeData", "awaitIndex", "readTrack", "writeTrack",
] as const;
type Phase = (typeof PHASES)[number];

/** Commands, by their top bits. Those below READ_SECTOR move the head. */
const SEEK = 0x10;
const STEP = 0x20;
const STEP_IN = 0x40;
const STEP_OUT = 0x60;
const READ_SECTOR = 0x80;
const WRITE_SECTOR = 0xa0;
const READ_ADDRESS = 0xc0;
const FORCE_INTERRUPT = 0xd0;
const READ_TRACK = 0xe0;
const WRITE_TRACK = 0xf0;
// prettier-ignore
const FLAGS = {
  updateTrack: 0x10, multiple: 0x10, noSpinUp: 0x08, verify: 0x04, settle: 0x04, deleted: 0x01,
  interruptNow: 0x08, interruptAtIndex: 0x04,
} as const;

/** Three bits have another meaning after a command that moves the head. */
// prettier-ignore
const STATUS = {
  motorOn: 0x80, deleted: 0x20, notFound: 0x10, crcError: 0x08, lostData: 0x04, dataRequest: 0x02, busy: 0x01,
  spunUp: 0x20, trackZero: 0x04, index: 0x02,
} as const;

const STEP_MILLISECONDS = [6, 12, 20, 30];
const SETTLING_MILLISECONDS = 30;
const ENDING_MICROSECONDS = 32;
const TURNS_TO_SPIN_UP = 6;
const TURNS_TO_FIND_SECTOR = 6;
const TURNS_TO_STOP = 10;
/** In cells: from an ID to the last place for its data mark, and to the request for the first byte to write. */
const DATA_MARK_WINDOW = 30;
const FIRST_REQUEST = 2;
/** WRITE TRACK must have its first byte within this many cells. */
const TRACK_DATA_WINDOW = 3;
/** To WRITE TRACK this byte means the two of a checksum. */
const WRITE_CRC = 0xf7;
const INDEX_MARK = 0xfc;

/** Western Digital's 1770 floppy disc controller. It reads and writes single density; in double it finds nothing. */
export class Wd1770 {
  /** The density pin. Whoever drives it saves it. */
  doubleDensity = false;
  private readonly clock: Clock;
  private readonly drives: DiscDrives;
  /** INTRQ and DRQ together. */
  private readonly interrupt: InterruptPin;
  private readonly alarm: Alarm;
  private readonly field = new FmField();
  private phase: Phase = "idle";
  private command = 0;
  /** Without the bits that follow the pins. */
  private status = 0;
  private track = 0;
  private sector = 1;
  private data = 0;
  private interruptRequest = false;
  /** The conditions of the last FORCE INTERRUPT. */
  private forced = 0;
  private inwards = false;
  /** Cells so far in this phase. */
  private count = 0;
  /** Index pulses so far. */
  private turns = 0;
  private trackCrc = 0;
  private owesCrcByte = false;
  /** The moment of the access or the alarm in hand. */
  private now = 0;

  constructor(clock: Clock, drives: DiscDrives, interrupt: InterruptPin) {
    this.clock = clock;
    this.drives = drives;
    this.interrupt = interrupt;
    this.alarm = clock.alarm((at) => this.wake(at));
  }

  get isBusy(): boolean {
    return this.phase !== "idle";
  }

  /** The track and data registers survive it. */
  reset(): void {
    this.now = this.clock.now;
    this.command = this.forced = 0;
    this.sector = 1;
    this.drives.motorOn = this.interruptRequest = false;
    this.setStatus(0);
    this.enter("idle");
  }

  peek(register: number): number {
    if (register > 0) return register === 1 ? this.track : register === 2 ? this.sector : this.data;
    const { drives } = this;
    const status = this.status | (this.isBusy ? STATUS.busy : 0) | (drives.motorOn ? STATUS.motorOn : 0);
    if (!this.movesHead || !drives.motorOn) return status;
    const index = drives.indexIsActive(this.clock.now) ? STATUS.index : 0;
    return status | index | (drives.atTrackZero ? STATUS.trackZero : 0);
  }

  read(register: number): number {
    const value = this.peek(register);
    this.now = this.clock.now;
    if (register === 0) this.setInterruptRequest(false);
    else if (register === 3) this.setStatus(this.status & ~STATUS.dataRequest);
    return value;
  }

  write(register: number, value: number): void {
    this.now = this.clock.now;
    if (register === 1) this.track = value;
    else if (register === 2) this.sector = value;
    else if (register === 3) {
      this.data = value;
      this.setStatus(this.status & ~STATUS.dataRequest);
    } else if ((value & 0xf0) === FORCE_INTERRUPT) this.forceInterrupt(value);
    else if (!this.isBusy) this.takeCommand(value);
  }

  serialise(state: State): void {
    this.phase = PHASES[state.integer("phase", PHASES.indexOf(this.phase), 0, PHASES.length - 1)];
    state.part("field", this.field);
    state.part("alarm", this.alarm);
    this.command = state.u8("command", this.command);
    this.status = state.u8("status", this.status);
    this.track = state.u8("track", this.track);
    this.sector = state.u8("sector", this.sector);
    this.data = state.u8("data", this.data);
    this.interruptRequest = state.bool("interruptRequest", this.interruptRequest);
    this.forced = state.u8("forced", this.forced);
    this.inwards = state.bool("inwards", this.inwards);
    this.count = state.integer("count", this.count, 0);
    this.turns = state.integer("turns", this.turns, 0);
    this.trackCrc = state.u16("trackCrc", this.trackCrc);
    this.owesCrcByte = state.bool("owesCrcByte", this.owesCrcByte);
  }

  private get movesHead(): boolean {
    return this.command < READ_SECTOR;
  }

  /** The command without its flags. */
  private get operation(): number {
    return this.command & (this.command < STEP || this.command >= READ_ADDRESS ? 0xf0 : 0xe0);
  }

  private get sectorSize(): number {
    return 128 << (this.field.id[3] & 3);
  }

  private get dataIsLate(): boolean {
    return (this.status & STATUS.dataRequest) !== 0;
  }

  private setStatus(status: number): void {
    this.status = status;
    this.interrupt(this.interruptRequest || this.dataIsLate, this.now);
  }

  /** An immediate interrupt lasts until another FORCE INTERRUPT cancels it. */
  private setInterruptRequest(level: boolean): void {
    this.interruptRequest = level || (this.forced & FLAGS.interruptNow) !== 0;
    this.setStatus(this.status);
  }

  private forceInterrupt(command: number): void {
    this.forced = command & (FLAGS.interruptNow | FLAGS.interruptAtIndex);
    if (!this.isBusy) this.command = this.status = 0;
    this.setInterruptRequest(false);
    this.drives.motorOn = true;
    this.turns = 0;
    this.enter("idle");
  }

  private takeCommand(command: number): void {
    const mustSpinUp = !this.drives.motorOn && !(command & FLAGS.noSpinUp);
    this.command = command;
    this.forced &= FLAGS.interruptNow;
    this.status = this.turns = 0;
    this.setInterruptRequest(false);
    this.drives.motorOn = true;
    if (mustSpinUp) this.enter("spinUp");
    else this.begin();
  }

  private begin(): void {
    const { operation, command } = this;
    if (!this.movesHead) return command & FLAGS.settle ? this.settle() : this.beginTransfer();
    if (!(command & FLAGS.noSpinUp)) this.status |= STATUS.spunUp;
    if (operation < SEEK) [this.track, this.data] = [0xff, 0];
    if (operation < STEP) return this.seek();
    if (operation === STEP_IN || operation === STEP_OUT) this.inwards = operation === STEP_IN;
    this.step((command & FLAGS.updateTrack) !== 0);
  }

  private seek(): void {
    if (this.track === this.data) return this.arrive();
    this.inwards = this.data > this.track;
    this.step(true);
  }

  private step(updatesTrack: boolean): void {
    if (!this.inwards && this.drives.atTrackZero) {
      this.track = 0;
      return this.arrive();
    }
    if (updatesTrack) this.track = (this.track + (this.inwards ? 1 : -1)) & 0xff;
    this.drives.step(this.inwards);
    this.wait("stepping", 1000 * STEP_MILLISECONDS[this.command & 3]);
  }

  private arrive(): void {
    if (this.command & FLAGS.verify) this.settle();
    else this.finish();
  }

  private settle(): void {
    this.wait("settling", 1000 * SETTLING_MILLISECONDS);
  }

  private beginTransfer(): void {
    this.turns = 0;
    if (this.operation === WRITE_TRACK) this.requestData();
    this.enter(this.operation >= READ_TRACK ? "awaitIndex" : "findId");
  }

  private wake(at: number): void {
    this.now = at;
    switch (this.phase) {
      case "stepping":
        return this.operation < STEP ? this.seek() : this.arrive();
      case "settling":
        return this.beginTransfer();
      case "ending":
        this.turns = 0;
        this.setInterruptRequest(true);
        return this.enter("idle");
    }
    this.planNextCell();
    const { hasTransfer } = this;
    if (this.drives.indexBegins(at)) this.passIndex();
    if (hasTransfer) this.passCell(this.doubleDensity ? 0 : this.drives.read(at));
  }

  private passIndex(): void {
    this.turns++;
    switch (this.phase) {
      case "idle":
        if (this.forced & FLAGS.interruptAtIndex) this.setInterruptRequest(true);
        this.drives.motorOn = this.turns < TURNS_TO_STOP;
        return this.planNextCell();
      case "spinUp":
        return this.turns >= TURNS_TO_SPIN_UP ? this.begin() : undefined;
      case "findId":
        return this.turns >= TURNS_TO_FIND_SECTOR ? this.finish(STATUS.notFound) : undefined;
      case "awaitIndex":
        return this.enter(this.operation === READ_TRACK ? "readTrack" : "writeTrack");
      case "readTrack":
      case "writeTrack":
        return this.finish();
    }
  }

  private passCell(cell: number): void {
    const { field } = this;
    const count = ++this.count;
    switch (this.phase) {
      case "findId":
        if (cell !== ID_MARK) return;
        field.beginReading(cell, ID_LENGTH);
        return this.enter("readId");
      case "readId":
        if (this.operation === READ_ADDRESS) this.deliver(cell);
        field.read(cell);
        return field.isRead ? this.checkId() : undefined;
      case "findData":
        if (!isDataMark(cell)) return count >= DATA_MARK_WINDOW ? this.enter("findId") : undefined;
        if (cell === DELETED_MARK) this.status |= STATUS.deleted;
        field.beginReading(cell, this.sectorSize);
        return this.enter("readData");
      case "readData":
        if (field.inBody) this.deliver(cell);
        field.read(cell);
        if (!field.isRead) return;
        return field.isSound ? this.nextSector() : this.finish(STATUS.crcError);
      case "passGap":
        if (count === FIRST_REQUEST) this.requestData();
        if (count < GAP_AFTER_ID) return;
        if (this.dataIsLate) return this.finish(STATUS.lostData);
        field.beginWriting(this.command & FLAGS.deleted ? DELETED_MARK : DATA_MARK, this.sectorSize);
        this.enter("writeData");
        return this.writeSectorCell();
      case "writeData":
        return this.writeSectorCell();
      case "awaitIndex":
        return count === TRACK_DATA_WINDOW && this.dataIsLate ? this.finish(STATUS.lostData) : undefined;
      case "readTrack":
        return count > 1 ? this.deliver(cell) : undefined;
      case "writeTrack":
        return this.writeTrackCell();
    }
  }

  private checkId(): void {
    const { field, operation } = this;
    const [track, , sector] = field.id;
    if (operation === READ_ADDRESS) {
      this.sector = track;
      return this.finish(field.isSound ? 0 : STATUS.crcError);
    }
    if (track !== this.track || (!this.movesHead && sector !== this.sector)) return this.enter("findId");
    this.status = field.isSound ? this.status & ~STATUS.crcError : this.status | STATUS.crcError;
    if (!field.isSound) this.enter("findId");
    else if (this.movesHead) this.finish();
    else this.enter(operation === WRITE_SECTOR ? "passGap" : "findData");
  }

  private writeSectorCell(): void {
    const { field } = this;
    const wasInBody = field.inBody;
    this.drives.write(this.now, field.write(wasInBody ? this.takeData() : 0));
    if (wasInBody && field.inBody) this.requestData();
    if (field.isWritten) this.nextSector();
  }

  private writeTrackCell(): void {
    let cell = this.trackCrc >> 8;
    if (!this.owesCrcByte) {
      const byte = this.takeData();
      const startsField = byte === (ID_MARK & 0xff) || (byte & 0xfc) === (DELETED_MARK & 0xff);
      if (startsField) this.trackCrc = CRC_PRESET;
      this.owesCrcByte = byte === WRITE_CRC;
      if (!this.owesCrcByte) cell = startsField || byte === INDEX_MARK ? MARK | byte : byte;
      this.requestData();
    } else this.owesCrcByte = false;
    this.trackCrc = crcAfter(this.trackCrc, cell);
    this.drives.write(this.now, this.doubleDensity ? 0 : cell);
  }

  private nextSector(): void {
    if (!(this.command & FLAGS.multiple)) return this.finish();
    this.sector = (this.sector + 1) & 0xff;
    this.beginTransfer();
  }

  private deliver(cell: number): void {
    this.data = cell & 0xff;
    this.requestData();
  }

  /** A byte that comes too late is written as zero. */
  private takeData(): number {
    if (!this.dataIsLate) return this.data;
    this.status |= STATUS.lostData;
    return 0;
  }

  private requestData(): void {
    this.setStatus(this.status | STATUS.dataRequest | (this.dataIsLate ? STATUS.lostData : 0));
  }

  private finish(errors = 0): void {
    this.status |= errors;
    this.wait("ending", ENDING_MICROSECONDS);
  }

  private get hasTransfer(): boolean {
    return PHASES.indexOf(this.phase) >= PHASES.indexOf("findId");
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    this.count = 0;
    this.owesCrcByte = false;
    this.planNextCell();
  }

  private planNextCell(): void {
    this.alarm.set(this.drives.nextEventAfter(this.now, this.hasTransfer));
  }

  private wait(phase: Phase, microseconds: number): void {
    this.phase = phase;
    this.alarm.set(this.now + microseconds * this.drives.ticksPerMicrosecond);
  }
}
