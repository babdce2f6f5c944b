import type { Clock } from "../../cores/clock.ts";
import type { Mos6502 } from "../../cores/mos6502/mos6502.ts";
import type { State } from "../../cores/state.ts";
import { Acia6850 } from "../chips/acia6850.ts";
import { Sn76489 } from "../chips/sn76489.ts";
import { Via6522 } from "../chips/via6522.ts";
import type { Machine } from "../machine.ts";
import { FULL_SCALE } from "../io/speaker.ts";
import { Adc } from "./adc.ts";
import { DiscSystem } from "./discs/disc-system.ts";
import {
  ACIA,
  ADC,
  CRTC,
  deviceAt,
  DISC,
  isSlow,
  SERIAL_ULA,
  SHEILA,
  SYSTEM_VIA,
  TICKS_PER_MICROSECOND,
  USER_VIA,
  VIDEO_ULA,
} from "./io-map.ts";
import { KeyboardScanner } from "./keyboard-scanner.ts";
import { SerialUla } from "./serial-ula.ts";
import { Video } from "./video.ts";

/** The sound chip's clock is 4 MHz. */
const TICKS_PER_SOUND_COUNT = 8;
const VIA_REGISTER = 0x0f;
const DISC_REGISTER = 0x07;

/** Port B of the system VIA: three bits choose a bit of the addressable latch, and the fourth is put there. */
const LATCH_ADDRESS = 0x07;
const LATCH_DATA = 0x08;
const FIRE_BUTTON = 0x10;
/** Port A is the slow bus, to the keyboard and the sound chip. */
const KEY_DOWN = 0x80;

/** The addressable latch. All but the screen size are active low. */
const SOUND_WRITE = 0x01;
const KEYBOARD_ENABLE = 0x08;
const SCREEN_SIZE_SHIFT = 4;
const CAPS_LOCK_LAMP = 0x40;
const SHIFT_LOCK_LAMP = 0x80;

/** What is in the I/O pages, and how it is wired together. */
export class Devices {
  readonly video: Video;
  readonly discs: DiscSystem | undefined;
  private readonly clock: Clock;
  private readonly systemVia: Via6522;
  private readonly userVia: Via6522;
  private readonly keyboard: KeyboardScanner;
  private readonly sound: Sn76489;
  private readonly acia: Acia6850;
  private readonly serialUla: SerialUla;
  private readonly adc: Adc;
  private latch = 0xff;
  private slowBus = 0xff;

  constructor(machine: Machine, { irq, nmi }: Mos6502, watchFrom: (address: number) => void) {
    const { clock } = machine;
    this.clock = clock;
    this.systemVia = new Via6522(clock, TICKS_PER_MICROSECOND, {
      irq: irq.connect(),
      inputA: () => (this.keyboard.pullsLow ? 0xff ^ KEY_DOWN : 0xff),
      inputB: () => (machine.joystick.fire ? 0xff ^ FIRE_BUTTON : 0xff),
      outputsChanged: () => this.driveLatchAndSlowBus(),
      // The light pen shares this pin, so a program can strobe the 6845 itself.
      cb2: (level, at) => level && this.video.strobeLightPen(at),
    });
    this.userVia = new Via6522(clock, TICKS_PER_MICROSECOND, { irq: irq.connect() });
    this.video = new Video(clock, machine.bus.memory, machine.display, {
      verticalSync: (level, at) => this.systemVia.setCa1(level, at),
      watchFrom,
    });
    this.keyboard = new KeyboardScanner(clock, machine.keys.lines, (level, at) => this.systemVia.setCa2(level, at));
    this.sound = new Sn76489(machine.speaker, TICKS_PER_SOUND_COUNT, FULL_SCALE / 8);
    this.acia = new Acia6850(irq.connect());
    this.serialUla = new SerialUla(clock, this.acia, machine.deck, machine.recorder);
    this.adc = new Adc(clock, {
      // The first stick is on channels 0 and 1, and reads highest to the left and up. The second rests at its centre.
      input: (channel) => (1 - (channel === 0 ? machine.joystick.x : channel === 1 ? machine.joystick.y : 0)) / 2,
      converting: (level, at) => this.systemVia.setCb1(level, at),
    });
    const hasDiscs = machine.spec.chosen.disc === "dfs";
    this.discs = hasDiscs ? new DiscSystem(clock, nmi.connect(), machine.roms.dfs.bytes) : undefined;
  }

  /** Only power-on resets the system VIA, which is how the OS tells it from BREAK. */
  reset(): void {
    this.userVia.reset();
    this.discs?.controller.reset();
  }

  read(address: number): number {
    switch (deviceAt(address)) {
      case SYSTEM_VIA: {
        const value = this.systemVia.read(address & VIA_REGISTER);
        this.keyboard.update();
        return value;
      }
      case USER_VIA:
        return this.userVia.read(address & VIA_REGISTER);
      case ACIA:
        this.serialUla.catchUp();
        return address & 1 ? this.acia.readData(this.clock.now) : this.acia.status;
      case DISC:
        return this.discs?.controller.read(address & DISC_REGISTER) ?? this.peek(address);
      case SERIAL_ULA:
        // It has no read/write pin, so it takes what was last on the bus: as a rule, the address's high byte.
        this.serialUla.write(address >> 8);
        break;
    }
    return this.peek(address);
  }

  peek(address: number): number {
    switch (deviceAt(address)) {
      case CRTC:
        return address & 1 ? this.video.readCrtc() : 0;
      case ACIA:
        return address & 1 ? this.acia.data : this.acia.status;
      case SYSTEM_VIA:
        return this.systemVia.peek(address & VIA_REGISTER);
      case USER_VIA:
        return this.userVia.peek(address & VIA_REGISTER);
      case ADC:
        return this.adc.read(address & 3);
      case DISC:
        return this.discs?.controller.peek(address & DISC_REGISTER) ?? address >> 8;
      default:
        // The 1 MHz bus is pulled up. The data bus holds its last byte for one short cycle, but not for a long one.
        return address < SHEILA ? 0xff : isSlow(address) ? 0 : address >> 8;
    }
  }

  write(address: number, value: number): void {
    const { now } = this.clock;
    switch (deviceAt(address)) {
      case CRTC:
        return address & 1 ? this.video.writeCrtc(value) : this.video.selectCrtcRegister(value);
      case ACIA:
        this.serialUla.catchUp();
        if (address & 1) this.acia.writeData(value, now);
        else this.acia.writeControl(value, now);
        return this.serialUla.plan();
      case SERIAL_ULA:
        return this.serialUla.write(value);
      case VIDEO_ULA:
        return address & 1 ? this.video.writePalette(value) : this.video.writeUlaControl(value);
      case SYSTEM_VIA:
        this.systemVia.write(address & VIA_REGISTER, value);
        return this.keyboard.update();
      case USER_VIA:
        return this.userVia.write(address & VIA_REGISTER, value);
      case DISC:
        return this.discs?.controller.write(address & DISC_REGISTER, value);
      case ADC:
        return this.adc.write(address & 3, value);
    }
  }

  catchUp(): void {
    this.serialUla.catchUp();
    this.video.catchUp();
    this.systemVia.catchUp();
    this.userVia.catchUp();
    this.sound.catchUp(this.clock.now);
  }

  inputChanged(): void {
    this.keyboard.update();
  }

  litLamps(): string[] {
    const lamps = {
      "cassette motor": this.serialUla.motorOn,
      "caps lock": (this.latch & CAPS_LOCK_LAMP) === 0,
      "shift lock": (this.latch & SHIFT_LOCK_LAMP) === 0,
    };
    return Object.entries(lamps).flatMap(([id, lit]) => (lit ? [id] : []));
  }

  serialise(state: State): void {
    this.latch = state.u8("latch", this.latch);
    this.slowBus = state.u8("slowBus", this.slowBus);
    state.part("systemVia", this.systemVia);
    state.part("userVia", this.userVia);
    state.part("video", this.video);
    state.part("keyboard", this.keyboard);
    state.part("sound", this.sound);
    state.part("acia", this.acia);
    state.part("serialUla", this.serialUla);
    state.part("adc", this.adc);
    if (this.discs) state.part("discs", this.discs);
  }

  private driveLatchAndSlowBus(): void {
    const { portA, portB } = this.systemVia;
    const bit = 1 << (portB & LATCH_ADDRESS);
    const latch = portB & LATCH_DATA ? this.latch | bit : this.latch & ~bit;
    // Programs that play samples hold the write line low, and just change the bus.
    const newToSound = (this.latch & SOUND_WRITE) !== 0 || portA !== this.slowBus;
    if ((latch & SOUND_WRITE) === 0 && newToSound) this.sound.write(portA, this.clock.now);
    this.latch = latch;
    this.slowBus = portA;
    this.keyboard.select((latch & KEYBOARD_ENABLE) === 0, portA);
    this.video.setScreenSize((latch >> SCREEN_SIZE_SHIFT) & 3);
  }
}
