import { Bus } from "../../../cores/bus.ts";
import { Clock } from "../../../cores/clock.ts";
import { RUNNING } from "../../../cores/mc6809/interrupts.ts";
import { Mc6809 } from "../../../cores/mc6809/mc6809.ts";
import { Watchpoints } from "../../../cores/watchpoints.ts";

/** A 6809 on 64K of RAM, one tick to a cycle, with a log of its cycles. To the bus, a dead cycle is a read. */
export function testBench() {
  const clock = new Clock();
  const memory = new Uint8Array(0x10000);
  const cycles = [];
  const log = (address, kind) => {
    clock.now++;
    cycles.push([address, memory[address], kind]);
    return memory[address];
  };
  const bus = new Bus(clock, memory, {
    readCycle: (address) => log(address, "read"),
    writeCycle(address, value) {
      memory[address] = value;
      log(address, "write");
    },
    idleCycles(address, count) {
      while (count-- > 0) log(address, "read");
    },
  });
  const watchpoints = new Watchpoints(clock);
  const cpu = new Mc6809(bus, watchpoints);
  cpu.activity = RUNNING;
  return { cpu, clock, memory, cycles, watchpoints };
}
