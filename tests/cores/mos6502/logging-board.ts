import { Bus } from "../../../cores/bus.ts";
import { Clock } from "../../../cores/clock.ts";
import { Mos6502 } from "../../../cores/mos6502/mos6502.ts";
import { Watchpoints } from "../../../cores/watchpoints.ts";

/** A 6502 and 64K of RAM, with a log of every cycle. `ticksFor` says how long a cycle at an address lasts. */
export function loggingBoard(ticksFor: (address: number) => number = () => 1) {
  const clock = new Clock();
  const memory = new Uint8Array(0x10000);
  const cycles: [number, number, string][] = [];
  const cycle = (address: number, kind: string) => {
    clock.now += ticksFor(address);
    cycles.push([address, memory[address], kind]);
    return memory[address];
  };
  const bus = new Bus(clock, memory, {
    readCycle: (address) => cycle(address, "read"),
    writeCycle(address, value) {
      memory[address] = value;
      cycle(address, "write");
    },
    idleCycles() {
      throw new Error("a 6502 is never idle");
    },
  });
  const watchpoints = new Watchpoints(clock);
  return { clock, memory, cycles, bus, watchpoints, cpu: new Mos6502(bus, watchpoints) };
}
