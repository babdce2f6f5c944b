import { Bus } from "../../../cores/bus.ts";
import { Clock } from "../../../cores/clock.ts";
import { Watchpoints } from "../../../cores/watchpoints.ts";
import { Z80 } from "../../../cores/z80/z80.ts";

/** A Z80 on 64K of RAM, with a log of every cycle: `[kind, first T-state, address, value]`. */
export function z80Rig() {
  const clock = new Clock();
  const memory = new Uint8Array(0x10000);
  const rig = { clock, memory, cpu: undefined, log: [], portValue: (port) => port >> 8, vector: 0xff };
  const cycle = (kind, length, address, value?) => {
    rig.log.push([kind, clock.now, address, value]);
    clock.now += length;
    return value;
  };
  const bus = new Bus(clock, memory, {
    readCycle: (address) => cycle("read", 3, address, memory[address]),
    writeCycle: (address, value) => (memory[address] = cycle("write", 3, address, value)),
    idleCycles: (address, count) => Array.from({ length: count }, () => cycle("idle", 1, address)),
  });
  rig.cpu = new Z80(bus, new Watchpoints(clock), {
    readPort: (port) => cycle("in", 4, port, rig.portValue(port)),
    writePort: (port, value) => cycle("out", 4, port, value),
    interruptVector: () => rig.vector,
  });
  return rig;
}
