import { expect, test } from "vitest";
import { Debugger } from "../../../machines/debugger/debugger.ts";
import { createMachine } from "../../../machines/models.ts";
import { Operator } from "../../../machines/operator/operator.ts";
import { Session } from "../../../machines/session/session.ts";
import { EVERY_MODEL } from "../../../machines/spec.ts";
import { nameOf } from "../../../tapes/common/config.ts";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";
import { describeWithRoms } from "../../support/roms.ts";
import { COUNTER, testFirmware } from "../snapshots/firmware.ts";
import { debugging } from "./debugging.ts";

/** Each loads A with 65, calls a routine at +9 that stores it at +32, reads it back and returns. */
const mos6502 = (page) => [0xa9, 65, 0x20, 9, page, 0xae, 32, page, 0x60, 0x8d, 32, page, 0x60];
const LOADERS = {
  spectrum: {
    at: 0x7000,
    call: "RANDOMIZE USR",
    code: [0x3e, 65, 0xcd, 9, 0x70, 0x3a, 32, 0x70, 0xc9, 0x32, 32, 0x70, 0xc9],
  },
  bbc: { at: 0x2000, call: "CALL", code: mos6502(0x20) },
  electron: { at: 0x2000, call: "CALL", code: mos6502(0x20) },
  vic20: { at: 0x1c00, call: "SYS", code: mos6502(0x1c) },
  dragon: { at: 0x3000, call: "EXEC", code: [0x86, 65, 0xbd, 0x30, 9, 0xf6, 0x30, 32, 0x39, 0xb7, 0x30, 32, 0x39] },
};

function loaderFor({ machine }) {
  const { at, call, code } = LOADERS[machine];
  const poke = call === "CALL" ? "?I=B" : "POKE I,B";
  return `10 FOR I=${at} TO ${at + code.length - 1}:READ B:${poke}:NEXT I\n20 ${call} ${at}\n30 PRINT "DONE"\n40 DATA ${code}`;
}

for (const config of EVERY_MODEL) {
  describeWithRoms(config, `${nameOf(config)}: debugging a DATA loader's code`, () => {
    const { at } = LOADERS[config.machine];

    test("it stops, steps in, over, out and back, finds the last write, and takes changes", () => {
      const debug = debugging(config, loaderFor(config));
      const offset = () => debug.code.pc - at;
      debug.breakpoints = [{ kind: "instruction", address: at }];
      expect([debug.run(), offset(), debug.statementUnderWay.line]).toEqual(["break", 0, 20]);
      const walk = (...steps) =>
        steps.map((step) => (step === "back" ? debug.stepBackInstruction() : debug.stepInstruction(step), offset()));
      expect(walk("in", "over", "back", "back", "back", "in")).toEqual([2, 5, 12, 9, 2, 9]);
      expect(debug.code.stack(1)[0].value).toBe(at + (debug.code.target.processor.name === "6502" ? 4 : 5));
      expect(walk("out")).toEqual([5]);

      debug.breakpoints = [{ kind: "read", address: at + 32, condition: "A=65" }];
      expect([debug.run(), offset()]).toEqual(["break", 8]);
      expect(debug.run()).toBe("prompt");
      debug.goToLastWrite(at + 32);
      expect(offset()).toBe(9);

      debug.setRegister("A", 66);
      debug.setMemory(at + (config.machine === "dragon" ? 11 : 10), [33]);
      debug.breakpoints = [{ kind: "write", address: at + 33 }];
      expect([debug.run(), offset(), debug.session.machine.peek(at + 33)]).toEqual(["break", 12, 66]);
      debug.goToLastWrite(at + 1);
      debug.stepBack();
      expect(debug.basic.variables).toEqual({ I: at + 1, B: 65 });
    });

    test("the beam moves with the cycles", () => {
      const debug = debugging(config, "10 GOTO 10");
      const { session } = debug;
      const { ticksPerSecond, ticksPerCycle } = session.machine.spec;
      session.advance(0.1);
      while (debug.code.beam.line > 20 || debug.code.beam.line < 5) session.advance(0.0005);
      const [from, tick] = [debug.code.beam, session.now];
      session.advance(0.0064);
      const to = debug.code.beam;
      const cyclesInLine = ((session.now - tick) / ticksPerCycle - (to.cycle - from.cycle)) / (to.line - from.line);
      // In MODE 7 the BBC's beam moves a character at a time, which is two cycles.
      const slack = config.machine === "bbc" ? 1 : 0;
      expect(Math.abs(cyclesInLine - Math.round(cyclesInLine)) * (to.line - from.line)).toBeLessThan(slack + 0.001);
      expect((1e6 * cyclesInLine * ticksPerCycle) / ticksPerSecond).toBeCloseTo(64, 0);
    });
  });
}

test("a breakpoint in a bank waits for that bank", () => {
  const listing = "10 CLEAR 49000:POKE 50000,1\n20 POKE 23388,19:OUT 32765,19:POKE 50000,2\n30 OUT 32765,16:STOP";
  const debug = debugging({ machine: "spectrum", options: { model: "128k" } }, listing);
  debug.breakpoints = [{ kind: "write", address: "ram3:50000" }];
  expect([debug.run(), debug.session.machine.peek(50000)]).toEqual(["break", 2]);
  expect(() => debug.setMemory("ram4:50000", [1])).toThrow("ram4 is not paged in at $C350");
  debug.goToLastWrite("ram0:50000");
  expect(debug.statementUnderWay.line).toBe(10);
});

test("a port stops it, and the ROM's routines have names", () => {
  const debug = debugging("spectrum", "10 OUT 4863,7\n20 BEEP .01,0");
  debug.breakpoints = [{ kind: "port", address: 255 }];
  debug.run();
  expect(debug.code.registers).toMatchObject({ bc: 4863, a: 7 });
  debug.breakpoints = [{ kind: "instruction", address: "beeper" }];
  debug.run();
  expect(debug.code.disassemble(debug.code.pc, 1)).toMatchObject([{ label: "BEEPER", text: "DI" }]);
  debug.stepBackInstruction();
  expect(debug.code.disassemble(debug.code.pc, 1)).toMatchObject([{ targetName: "BEEPER", text: "JP $03B5" }]);
});

const withUnknownRom = (id) => new Debugger(new Session(new Operator(createMachine(id, testFirmware(id)))));

test.each(MACHINE_IDS)("%s: with an unknown ROM the BASIC half says why it is off, and the rest works", (id) => {
  const debug = withUnknownRom(id);
  for (const ask of [() => debug.step(), () => debug.stepBack(), () => debug.goToLastSet("A"), () => debug.basic])
    expect(ask).toThrow("a ROM whose workings Typein does not know");
  expect(() => (debug.breakpoints = [{ kind: "line", line: 10 }])).toThrow("machine code still can");
  const [low] = COUNTER[id];
  debug.breakpoints = [{ kind: "write", address: low, condition: `PEEK ${low}=9` }];
  expect(debug.run(1)).toBe("break");
  debug.goToLastWrite(low);
  expect(debug.session.machine.peek(low)).toBe(8);
  expect(debug.profile()).toEqual([]);
});

test.each([
  [{ kind: "instruction", address: "FFEE" }, "write 0xFFEE for hexadecimal"],
  [{ kind: "instruction", address: "" }, "is not an address"],
  [{ kind: "instruction", address: -1 }, "is not an address"],
  [{ kind: "read", address: 65536 }, "too big for an address"],
  [{ kind: "write", address: "ram3:0" }, 'there is no bank "ram3"; nothing is paged'],
  [{ kind: "port", address: 254 }, "the 6502 has no ports"],
  [{ kind: "instruction", address: 0, condition: "HL=1" }, "the 6502 has no register HL; it has PC, A, X"],
])("%j is refused", (breakpoint, why) => {
  expect(() => (withUnknownRom("vic20").breakpoints = [breakpoint])).toThrow(why);
});

test("a change that is refused leaves the future whole", () => {
  const debug = withUnknownRom("spectrum");
  debug.run(0.01);
  const { latest } = debug.session;
  debug.stepBackInstruction();
  expect(() => debug.setMemory(0, [1])).toThrow("$0000 is not RAM");
  expect(() => debug.setMemory(0x9000, [1, 256])).toThrow("from 0 to 255");
  expect(() => debug.setRegister("hl", 65536)).toThrow("from 0 to 65535");
  expect([debug.session.latest, debug.session.machine.peek(0x9000)]).toEqual([latest, 0]);
});
