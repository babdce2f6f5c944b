// The 8271 is a small computer. Its 32 registers hold each command's parameters as well as its settings.

/** Parameters are stored from register 7 downwards. */
export const FIRST_PARAMETER = 0x07;
export const TRACK = 0x07;
export const SECTOR = 0x06;
/** The top three bits give the size of a sector, and the rest how many there are. */
export const SIZE_AND_COUNT = 0x05;
export const COUNT_MASK = 0x1f;
/** FORMAT's own parameters: the gap between sectors, and the gap after the index. */
export const GAP_3 = 0x06;
export const GAP_1 = 0x03;

export const STEP_RATE = 0x0d;
export const SETTLING_TIME = 0x0e;
/** The top four bits count the idle turns before the head is unloaded, and the rest time its loading. */
export const HEAD_TIMES = 0x0f;
export const NEVER_UNLOAD = 0x0f;
/** For each drive: two bad tracks, and then the present track. */
export const SURFACES = [0x10, 0x18] as const;
export const PRESENT_TRACK = 2;
export const MODE = 0x17;
export const NO_DMA = 0x01;
export const SINGLE_ACTUATOR = 0x02;
export const REGISTERS = 0x20;

/** Past the registers are the ports to the drives. */
export const INPUT_PORT = 0x22;
export const INPUTS = { unused: 0x81, trackZero: 0x02, ready0: 0x04, index: 0x10, ready1: 0x40 } as const;
export const OUTPUT_PORT = 0x23;
export const OUTPUTS = { inwards: 0x04, loadHead: 0x08, side: 0x20, select0: 0x40, select1: 0x80 } as const;
export const SELECTS = OUTPUTS.select0 | OUTPUTS.select1;

export const STATUS = { busy: 0x80, resultFull: 0x10, interrupt: 0x08, dataRequest: 0x04 } as const;

export const RESULTS = {
  good: 0x00,
  clockError: 0x08,
  lateData: 0x0a,
  idCrcError: 0x0c,
  dataCrcError: 0x0e,
  notReady: 0x10,
  sectorNotFound: 0x18,
  deletedData: 0x20,
} as const;

/** Bits 2 to 5 of a command. Above them are the drive selects, and below them the number of parameters. */
export const OPERATION_MASK = 0x3c;
export const OPERATIONS = {
  scan: 0x00,
  scanDeleted: 0x04,
  write: 0x08,
  writeDeleted: 0x0c,
  read: 0x10,
  readDeleted: 0x14,
  readIds: 0x18,
  verify: 0x1c,
  format: 0x20,
  seek: 0x28,
  readDriveStatus: 0x2c,
  specify: 0x34,
  writeRegister: 0x38,
  readRegister: 0x3c,
} as const;

/** Scans and FORMAT take five, which the command's two bits could not say. */
export function parametersOf(command: number): number {
  return (command & 0x18) === 0 ? 5 : command & 3;
}
