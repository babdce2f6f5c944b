import type { State } from "../../cores/state.ts";
import { Ay8912 } from "../chips/ay8912.ts";
import { FULL_SCALE } from "../io/speaker.ts";
import type { MachineParts } from "../machine.ts";
import { BANK_OFFSETS, BANK_ORDER, BANK_SIZE, EDITOR_ROM, LAST_BANK, PAGED_RAM, RAM_START } from "./memory-map.ts";
import { SinclairRom128 } from "./sinclair-rom128.ts";
import { Spectrum, ULA_SELECT } from "./spectrum.ts";
import { TapeRestarter } from "./tape-restarter.ts";
import { BITMAP, SCREEN_END } from "./timing.ts";

/** The bits of the paging latch. Once it is locked, only a reset frees it. */
export const [RAM_BANK, SECOND_SCREEN, BASIC_ROM, LOCKED] = [0x07, 0x08, 0x10, 0x20];
const LATCH_BITS = 0x3f;

/** Only A15, A14 and A1 are decoded. The usual ports are 7FFD for paging, FFFD for the AY's address and BFFD for its data. */
const PAGING_SELECT = 0x8002;
const AY_SELECT = 0xc002;
const [AY_ADDRESS, AY_DATA] = [0xc000, 0x8000];

/** The AY has half the CPU's clock, and divides that by eight. */
const AY_COUNT_TICKS = 16;
const AY_CHANNEL_LEVEL = FULL_SCALE / 6;
/** With nothing in the keypad and serial sockets, the serial DTR line reads as ready. */
const AY_PORT_PINS = 0xbf;

const BANK_NAMES = BANK_ORDER.map((_, bank) => `ram${bank}`);

/** The 128K and the +2: eight banks of RAM, of which the ULA shares the odd ones; two ROMs; two screens; and an AY. */
export class Spectrum128 extends Spectrum {
  readonly ay = new Ay8912(this.speaker, AY_COUNT_TICKS, AY_CHANNEL_LEVEL);
  /** What was last written to the paging latch. */
  paging = 0;
  private readonly tapeRestarter = new TapeRestarter(this.deck);
  /** For each quarter of the address space, how far on in `memory` its contents lie. */
  private readonly displacements = new Int32Array(4);

  constructor(parts: MachineParts) {
    super(parts);
    this.ay.portPins = AY_PORT_PINS;
    this.setPaging(0, LATCH_BITS);
  }

  /** Sets the latch, locked or not. Only the `changed` bits are acted on, since BASIC swaps ROMs all the time. */
  setPaging(value: number, changed = (value ^ this.paging) & LATCH_BITS): void {
    const { bus, displacements } = this;
    this.paging = value & LATCH_BITS;
    if (changed & BASIC_ROM) {
      displacements[0] = value & BASIC_ROM ? 0 : EDITOR_ROM;
      bus.mapReads(0, BANK_SIZE, displacements[0]);
    }
    if (changed & RAM_BANK) {
      const offset = BANK_OFFSETS[value & RAM_BANK];
      displacements[PAGED_RAM / BANK_SIZE] = offset - PAGED_RAM;
      if (this.isShared(PAGED_RAM)) this.mapSharedBank(PAGED_RAM, offset);
      else {
        bus.mapReads(PAGED_RAM, BANK_SIZE, offset);
        bus.mapWrites(PAGED_RAM, BANK_SIZE, offset);
        bus.mapIdles(PAGED_RAM, BANK_SIZE, true);
      }
    }
    this.video.screenOffset = value & SECOND_SCREEN ? BANK_OFFSETS[LAST_BANK] - BITMAP : 0;
  }

  override reset(): void {
    this.clock.ringDueAlarms();
    this.catchUp();
    super.reset();
    this.setPaging(0);
    this.ay.reset(this.clock.now);
  }

  override bankAt(address: number): string | undefined {
    if (address >= PAGED_RAM) return BANK_NAMES[this.paging & RAM_BANK];
    if (address >= RAM_START) return BANK_NAMES[BANK_ORDER[(address >> 14) - 1]];
    return super.bankAt(address) ?? this.spec.sockets[this.paging & BASIC_ROM ? 1 : 0].role;
  }

  override isShared(address: number): boolean {
    return address >= PAGED_RAM ? (this.paging & 1) === 1 : super.isShared(address);
  }

  override readCycle(address: number): number {
    this.contendedTicks(3);
    return this.memory[this.offsetOf(address)];
  }

  override writeCycle(address: number, value: number): void {
    if (address < RAM_START) return void (this.clock.now += 3);
    this.contendedTicks(3);
    const offset = this.offsetOf(address);
    const onScreen = offset - this.video.screenOffset;
    if (onScreen >= BITMAP && onScreen < SCREEN_END) this.video.beforeStore(onScreen, this.frameTick - 2);
    this.memory[offset] = value;
  }

  /** The paging latch takes its byte as the cycle ends, as ptime shows on real machines. */
  override writePort(port: number, value: number): void {
    super.writePort(port, value);
    if ((port & PAGING_SELECT) === 0) this.writeLatch(value);
  }

  protected override readsPassed(reads: number, stepOfB: number): void {
    this.tapeRestarter.noteReadsWhilePlaying(reads, stepOfB);
  }

  protected override offsetOf(address: number): number {
    return address + this.displacements[address >> 14];
  }

  protected override get romOffsets(): readonly number[] {
    return [EDITOR_ROM, 0];
  }

  protected override describeFirmware(): SinclairRom128 {
    return new SinclairRom128(this);
  }

  /** The paging latch does not tell a read from a write, and takes whatever is on the bus. */
  protected override readDevices(port: number): number {
    if ((port & ULA_SELECT) === 0) this.tapeRestarter.noteRead(this.cpu.b);
    const value = ((port & AY_SELECT) === AY_ADDRESS ? this.ay.read() : undefined) ?? super.readDevices(port);
    if ((port & PAGING_SELECT) === 0) this.writeLatch(value);
    return value;
  }

  protected override writeDevices(port: number, value: number): void {
    super.writeDevices(port, value);
    if ((port & AY_SELECT) === AY_ADDRESS) this.ay.address = value;
    else if ((port & AY_SELECT) === AY_DATA) this.ay.write(value, this.clock.now);
  }

  protected override catchUp(): void {
    super.catchUp();
    this.ay.catchUp(this.clock.now);
  }

  protected override serialiseBoard(state: State): void {
    super.serialiseBoard(state);
    this.setPaging(state.integer("paging", this.paging, 0, LATCH_BITS));
    state.part("tapeRestarter", this.tapeRestarter);
    state.part("ay", { serialise: (part) => this.ay.serialise(part, this.clock.now) });
  }

  private writeLatch(value: number): void {
    if (this.paging & LOCKED) return;
    if ((value ^ this.paging) & SECOND_SCREEN) {
      this.clock.ringDueAlarms();
      this.video.drawUntil(this.frameTick);
    }
    this.setPaging(value);
  }
}
