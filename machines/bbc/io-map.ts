// Pages FC and FD are the 1 MHz bus, on which nothing is fitted. Page FE, which Acorn calls Sheila, has the devices,
// and each repeats until the next begins.

export const TICKS_PER_MICROSECOND = 2;

export const IO_START = 0xfc00;
export const IO_END = 0xff00;
export const SHEILA = 0xfe00;

export const CRTC = 0xfe00;
export const ACIA = 0xfe08;
export const SERIAL_ULA = 0xfe10;
const ECONET_STATION = 0xfe18;
export const VIDEO_ULA = 0xfe20;
export const ROM_SELECT = 0xfe30;
export const SYSTEM_VIA = 0xfe40;
export const USER_VIA = 0xfe60;
export const DISC = 0xfe80;
const ECONET = 0xfea0;
export const ADC = 0xfec0;
const TUBE = 0xfee0;

// prettier-ignore
const DEVICES = [
  IO_START, CRTC, ACIA, SERIAL_ULA, ECONET_STATION, VIDEO_ULA, ROM_SELECT, SYSTEM_VIA, USER_VIA, DISC, ECONET, ADC, TUBE,
];
const FAST_DEVICES = [VIDEO_ULA, ROM_SELECT, DISC, ECONET, TUBE];

const DEVICE_AT = Uint16Array.from(
  { length: IO_END - IO_START },
  (_, offset) => DEVICES.findLast((start) => start <= IO_START + offset) ?? IO_START,
);
const SLOW_AT = Uint8Array.from(DEVICE_AT, (device) => (FAST_DEVICES.includes(device) ? 0 : 1));

/** The first address of the device that answers to an address from IO_START to IO_END. */
export function deviceAt(address: number): number {
  return DEVICE_AT[address - IO_START];
}

/** Whether that device is clocked at 1 MHz. */
export function isSlow(address: number): boolean {
  return SLOW_AT[address - IO_START] === 1;
}
