import { type Alarm, type Clock, NEVER } from "../../cores/clock.ts";
import type { InterruptPin } from "../../cores/interrupt-line.ts";
import type { State } from "../../cores/state.ts";
import type { DiscDrives } from "../io/disc-drives.ts";
import {
  DATA_MARK,
  DELETED_MARK,
  FmField,
  GAP,
  GAP_AFTER_ID,
  ID_LENGTH,
  ID_MARK,
  isDataMark,
  MARK,
} from "./fm-field.ts";
import {
  COUNT_MASK,
  FIRST_PARAMETER,
  GAP_1,
  GAP_3,
  HEAD_TIMES,
  INPUT_PORT,
  INPUTS,
  MODE,
  NEVER_UNLOAD,
  NO_DMA,
  OPERATION_MASK,
  OPERATIONS,
  OUTPUT_PORT,
  OUTPUTS,
  parametersOf,
  PRESENT_TRACK,
  REGISTERS,
  RESULTS,
  SECTOR,
  SELECTS,
  SETTLING_TIME,
  SINGLE_ACTUATOR,
  SIZE_AND_COUNT,
  STATUS,
  STEP_RATE,
  SURFACES,
  TRACK,
} from "./i8271-registers.ts";

// prettier-ignore
const PHASES = [
  "idle", "parameters", "specifying", "stepping", "settling", "awaitIndex",
  "findId", "readId", "passGap", "findData", "readData", "writeData",
  "formatGap", "formatId", "formatIdGap", "formatData", "formatToIndex",
] as const;
type Phase = (typeof PHASES)[number];

const READY = INPUTS.ready0 | INPUTS.ready1;
const TURNS_TO_FIND_SECTOR = 3;
/** An ID from the wrong track makes it try the next two. */
const TRACKS_TO_TRY = 3;
const FORMAT_FILLER = 0xe5;

/** Intel's 8271 floppy disc controller, clocked for 5¼-inch drives, which doubles the times in its datasheet. */
export class I8271 {
  private readonly clock: Clock;
  private readonly drives: DiscDrives;
  private readonly interrupt: InterruptPin;
  private readonly alarm: Alarm;
  private readonly registers = new Uint8Array(REGISTERS);
  private readonly field = new FmField();
  private phase: Phase = "idle";
  private command = 0;
  private status = 0;
  private result = 0;
  private data = 0;
  private outputs = 0;
  /** A drive that has been seen unready stays so until its status is read. */
  private readyLatch = 0;
  /** The register for the next parameter. */
  private pointer = 0;
  /** Parameters, steps or cells to go in this phase. */
  private count = 0;
  /** Index pulses to go before it gives up or, when idle, unloads the head. Zero is never. */
  private turns = 0;
  private tracksTried = 0;
  private hasStepped = false;
  /** The field that is being read goes to the processor. */
  private delivering = false;
  /** The moment of the access or the alarm in hand. */
  private now = 0;

  constructor(clock: Clock, drives: DiscDrives, interrupt: InterruptPin) {
    this.clock = clock;
    this.drives = drives;
    this.interrupt = interrupt;
    this.alarm = clock.alarm((at) => this.wake(at));
  }

  get isBusy(): boolean {
    return (this.status & STATUS.busy) !== 0;
  }

  /** The result and the data survive it. */
  reset(): void {
    this.now = this.clock.now;
    this.setStatus(0);
    this.setOutputs(0);
    this.phase = "idle";
    this.alarm.set(NEVER);
  }

  /** Addresses 4 to 7 stand for the DMA acknowledge pin, which selects the data register. */
  peek(address: number): number {
    return address >= 4 ? this.data : address === 0 ? this.status : address === 1 ? this.result : 0;
  }

  read(address: number): number {
    const value = this.peek(address);
    this.now = this.clock.now;
    if (address >= 4) this.setStatus(this.status & ~(STATUS.dataRequest | STATUS.interrupt));
    else if (address === 1) this.setStatus(this.status & ~(STATUS.resultFull | STATUS.interrupt));
    return value;
  }

  write(address: number, value: number): void {
    this.now = this.clock.now;
    if (address === 0) this.takeCommand(value);
    else if (address === 1) this.takeParameter(value);
    else if (address === 2 && value & 1) this.reset();
    else if (address >= 4) {
      this.data = value;
      this.setStatus(this.status & ~(STATUS.dataRequest | STATUS.interrupt));
    }
  }

  serialise(state: State): void {
    this.phase = PHASES[state.integer("phase", PHASES.indexOf(this.phase), 0, PHASES.length - 1)];
    state.array("registers", this.registers);
    state.part("field", this.field);
    state.part("alarm", this.alarm);
    this.command = state.u8("command", this.command);
    this.status = state.u8("status", this.status);
    this.result = state.u8("result", this.result);
    this.data = state.u8("data", this.data);
    this.outputs = state.u8("outputs", this.outputs);
    this.readyLatch = state.u8("readyLatch", this.readyLatch);
    this.pointer = state.u8("pointer", this.pointer);
    this.count = state.u8("count", this.count);
    this.turns = state.u8("turns", this.turns);
    this.tracksTried = state.u8("tracksTried", this.tracksTried);
    this.hasStepped = state.bool("hasStepped", this.hasStepped);
    this.delivering = state.bool("delivering", this.delivering);
  }

  private get operation(): number {
    return this.command & OPERATION_MASK;
  }

  private get sectorSize(): number {
    return 128 << (this.registers[SIZE_AND_COUNT] >> 5);
  }

  private get inputs(): number {
    const { drives } = this;
    const ready = drives.isTurning ? (drives.selected === 0 ? INPUTS.ready0 : INPUTS.ready1) : 0;
    const trackZero = drives.motorOn && drives.atTrackZero ? INPUTS.trackZero : 0;
    return INPUTS.unused | ready | trackZero | (drives.indexIsActive(this.now) ? INPUTS.index : 0);
  }

  private setStatus(status: number): void {
    this.status = status;
    this.interrupt((status & STATUS.interrupt) !== 0, this.now);
  }

  /** The head-load output also runs the motors. */
  private setOutputs(outputs: number): void {
    this.outputs = outputs;
    this.drives.select((outputs & OUTPUTS.select0) !== 0, (outputs & OUTPUTS.select1) !== 0);
    this.drives.side = outputs & OUTPUTS.side ? 1 : 0;
    this.drives.motorOn = (outputs & OUTPUTS.loadHead) !== 0;
  }

  private readRegister(number: number): number {
    if (!(number & REGISTERS)) return this.registers[number % REGISTERS];
    const port = REGISTERS | (number & 7);
    return port === INPUT_PORT ? this.inputs : port === OUTPUT_PORT ? this.outputs : 0;
  }

  private writeRegister(number: number, value: number): void {
    if (!(number & REGISTERS)) this.registers[number % REGISTERS] = value;
    else if ((REGISTERS | (number & 7)) === OUTPUT_PORT) this.setOutputs(value);
  }

  private takeCommand(command: number): void {
    this.command = command;
    this.result = RESULTS.good;
    this.setStatus(this.status | STATUS.busy | STATUS.resultFull);
    // The short forms of the commands take one sector of 128 bytes.
    this.registers[SIZE_AND_COUNT] = 1;
    this.pointer = FIRST_PARAMETER;
    this.enter("parameters", parametersOf(command));
    if (this.count === 0) this.begin();
  }

  private takeParameter(value: number): void {
    const { phase } = this;
    this.setStatus(this.status & ~STATUS.resultFull);
    if (phase !== "parameters" && phase !== "specifying") return;
    this.writeRegister(this.pointer, value);
    this.pointer = (this.pointer + (phase === "parameters" ? -1 : 1)) & 0xff;
    if (this.countDown()) return;
    if (phase === "parameters") this.begin();
    else this.rest();
  }

  private begin(): void {
    const { registers } = this;
    this.readyLatch &= this.inputs;
    const selects = this.command & SELECTS;
    if (selects !== (this.outputs & SELECTS)) this.setOutputs(selects | (this.outputs & OUTPUTS.side));
    this.tracksTried = 0;
    switch (this.operation) {
      case OPERATIONS.specify:
        this.pointer = registers[FIRST_PARAMETER];
        return this.enter("specifying", 3);
      case OPERATIONS.writeRegister:
        // It leaves alone the count of idle turns.
        this.writeRegister(registers[FIRST_PARAMETER], registers[FIRST_PARAMETER - 1]);
        this.setStatus(this.status & ~STATUS.busy);
        return this.enter("idle");
      case OPERATIONS.readRegister:
        return this.answer(this.readRegister(registers[FIRST_PARAMETER]));
      case OPERATIONS.readDriveStatus: {
        const { inputs, readyLatch } = this;
        this.readyLatch = inputs & READY;
        return this.answer(inputs & (readyLatch | ~READY));
      }
      default:
        return this.seek();
    }
  }

  private seek(): void {
    const { registers } = this;
    const surface = SURFACES[this.outputs & OUTPUTS.select1 ? 1 : 0];
    let track = (registers[TRACK] + this.tracksTried) & 0xff;
    if (track > 0)
      for (const bad of registers.subarray(surface, surface + 2)) track = (track + Number(bad <= track)) & 0xff;
    // Track 0 is found by its sensor, however far away it is.
    const from = track === 0 ? 0xff : registers[surface + PRESENT_TRACK];
    for (const one of registers[MODE] & SINGLE_ACTUATOR ? SURFACES : [surface]) registers[one + PRESENT_TRACK] = track;
    if (track !== from) this.outputs = track > from ? this.outputs | OUTPUTS.inwards : this.outputs & ~OUTPUTS.inwards;
    this.hasStepped = false;
    this.turns = 0;
    this.count = Math.abs(track - from);
    this.step();
  }

  private step(): void {
    const { registers, drives, outputs } = this;
    const isHome = registers[SURFACES[outputs & OUTPUTS.select1 ? 1 : 0] + PRESENT_TRACK] === 0 && drives.atTrackZero;
    if (this.count > 0 && !isHome) {
      this.count--;
      this.hasStepped = true;
      drives.step((outputs & OUTPUTS.inwards) !== 0);
      // At a rate of zero the drive paces itself.
      return this.wait("stepping", 2 * registers[STEP_RATE] || 3);
    }
    this.setOutputs(outputs | OUTPUTS.loadHead);
    const settling = this.hasStepped ? 2 * registers[SETTLING_TIME] : 0;
    this.wait("settling", outputs & OUTPUTS.loadHead ? settling : 4 * (registers[HEAD_TIMES] & 0x0f));
  }

  private arrive(): void {
    const { operation } = this;
    if (!this.checkReady()) return;
    if (operation === OPERATIONS.readIds && this.registers[SECTOR] === 0) this.enter("awaitIndex");
    else if (operation === OPERATIONS.format) this.enter("awaitIndex");
    else if (operation > OPERATIONS.format) this.finish(RESULTS.good);
    else this.search();
  }

  private search(): void {
    this.turns = TURNS_TO_FIND_SECTOR;
    this.enter("findId");
  }

  private checkReady(): boolean {
    this.readyLatch &= this.inputs;
    const isReady = (this.readyLatch & (this.outputs & OUTPUTS.select1 ? INPUTS.ready1 : INPUTS.ready0)) !== 0;
    if (!isReady) this.finish(RESULTS.notReady);
    return isReady;
  }

  private wake(at: number): void {
    this.now = at;
    if (this.phase === "stepping") return this.step();
    if (this.phase === "settling") return this.arrive();
    if (this.drives.indexBegins(at)) this.passIndex();
    this.planNextCell();
    this.passCell(this.drives.read(at));
  }

  private passIndex(): void {
    if (this.phase === "formatToIndex") this.finish(RESULTS.good);
    else if (this.phase === "awaitIndex") {
      if (this.operation === OPERATIONS.format) this.beginGap(this.registers[GAP_1]);
      else this.search();
    } else if (this.turns > 0 && --this.turns === 0) {
      if (this.hasTransfer) this.finish(RESULTS.sectorNotFound);
      else this.unloadHead();
    }
  }

  private passCell(cell: number): void {
    const { field, drives, now } = this;
    switch (this.phase) {
      case "findId":
        if (cell === ID_MARK) this.beginReading("readId", cell, ID_LENGTH, this.operation === OPERATIONS.readIds);
        return;
      case "readId":
        return this.readCell(cell) ? this.checkId() : undefined;
      case "passGap":
        if (this.countDown()) return;
        if (this.operation !== OPERATIONS.write && this.operation !== OPERATIONS.writeDeleted)
          return this.enter("findData");
        this.beginWriting("writeData", this.operation === OPERATIONS.write ? DATA_MARK : DELETED_MARK, this.sectorSize);
        return void this.writeCell();
      case "findData":
        return cell & MARK ? this.checkDataMark(cell) : undefined;
      case "readData":
        if (!this.readCell(cell)) return;
        return field.isSound ? this.nextSector() : this.finish(RESULTS.dataCrcError);
      case "writeData":
        return this.writeCell() ? this.nextSector() : undefined;
      case "formatGap":
        drives.write(now, GAP);
        return this.countDown() ? undefined : this.beginWriting("formatId", ID_MARK, ID_LENGTH);
      case "formatId":
        return this.writeCell() ? this.enter("formatIdGap", GAP_AFTER_ID - 1) : undefined;
      case "formatIdGap":
        drives.write(now, GAP);
        return this.countDown() ? undefined : this.beginWriting("formatData", DATA_MARK, this.sectorSize);
      case "formatData":
        drives.write(now, field.write(FORMAT_FILLER));
        if (!field.isWritten) return;
        return this.countSector() ? this.beginGap(this.registers[GAP_3] - 1) : this.enter("formatToIndex");
      case "formatToIndex":
        return drives.write(now, GAP);
    }
  }

  private beginGap(length: number): void {
    this.enter("formatGap", Math.max(1, length & 0xff));
  }

  private beginReading(phase: Phase, mark: number, length: number, delivering: boolean): void {
    this.field.beginReading(mark, length);
    this.delivering = delivering;
    this.enter(phase);
  }

  private beginWriting(phase: Phase, mark: number, length: number): void {
    this.field.beginWriting(mark, length);
    this.enter(phase);
  }

  /** True at the end of the field. */
  private readCell(cell: number): boolean {
    if (this.delivering && this.field.inBody) {
      if (!this.checkInTime()) return false;
      this.data = cell & 0xff;
      this.requestData();
    }
    this.field.read(cell);
    return this.field.isRead;
  }

  /** True at the end of the field. Each byte is asked for as the cell before it begins. */
  private writeCell(): boolean {
    const { field } = this;
    if (field.inBody && !this.checkInTime()) return false;
    this.drives.write(this.now, field.write(this.data));
    if (field.inBody) this.requestData();
    return field.isWritten;
  }

  private requestData(): void {
    this.setStatus(this.status | STATUS.dataRequest | STATUS.interrupt);
  }

  /** No DMA controller is there to answer it, and a scan cannot do without one. */
  private checkInTime(): boolean {
    const needsDma = !(this.registers[MODE] & NO_DMA) || this.operation <= OPERATIONS.scanDeleted;
    if (!needsDma && !(this.status & STATUS.dataRequest)) return true;
    this.setStatus(this.status & ~(STATUS.dataRequest | STATUS.interrupt));
    this.finish(RESULTS.lateData);
    return false;
  }

  private checkId(): void {
    const { registers, field } = this;
    const [track, , sector] = field.id;
    if (!field.isSound) this.finish(RESULTS.idCrcError);
    else if (this.operation === OPERATIONS.readIds) this.nextSector();
    else if (track === registers[TRACK]) this.enter(sector === registers[SECTOR] ? "passGap" : "findId", GAP_AFTER_ID);
    else if (++this.tracksTried < TRACKS_TO_TRY) this.seek();
    else this.finish(RESULTS.sectorNotFound);
  }

  private checkDataMark(mark: number): void {
    const { operation } = this;
    if (!isDataMark(mark)) return this.finish(RESULTS.clockError);
    if (mark === DELETED_MARK) this.result |= RESULTS.deletedData;
    const isSkipped = mark === DELETED_MARK && (operation === OPERATIONS.read || operation === OPERATIONS.scan);
    this.beginReading("readData", mark, this.sectorSize, !isSkipped && operation !== OPERATIONS.verify);
  }

  /** Whether there are more. */
  private countSector(): boolean {
    return (--this.registers[SIZE_AND_COUNT] & COUNT_MASK) !== 0;
  }

  private nextSector(): void {
    if (!this.checkReady()) return;
    if (!this.countSector()) return this.finish(RESULTS.good);
    this.registers[SECTOR]++;
    this.search();
  }

  /** Whether there is more to go. */
  private countDown(): boolean {
    if (this.count > 0) this.count--;
    return this.count > 0;
  }

  private answer(result: number): void {
    this.result = result;
    this.setStatus(this.status | STATUS.resultFull);
    this.rest();
  }

  private finish(result: number): void {
    this.setStatus(this.status | STATUS.interrupt);
    this.answer(this.result | result);
  }

  private rest(): void {
    const turns = this.registers[HEAD_TIMES] >> 4;
    this.setStatus(this.status & ~STATUS.busy);
    this.turns = turns === NEVER_UNLOAD ? 0 : turns;
    if (turns === 0) this.unloadHead();
    this.enter("idle");
  }

  private unloadHead(): void {
    this.setOutputs(this.outputs & ~(SELECTS | OUTPUTS.loadHead));
  }

  private get hasTransfer(): boolean {
    return PHASES.indexOf(this.phase) > PHASES.indexOf("awaitIndex");
  }

  private enter(phase: Phase, count = 0): void {
    this.phase = phase;
    this.count = count;
    this.planNextCell();
  }

  private planNextCell(): void {
    this.alarm.set(this.drives.nextEventAfter(this.now, this.hasTransfer));
  }

  private wait(phase: Phase, milliseconds: number): void {
    this.phase = phase;
    if (milliseconds === 0) this.arrive();
    else this.alarm.set(this.now + 1000 * milliseconds * this.drives.ticksPerMicrosecond);
  }
}
