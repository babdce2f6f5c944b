import { describe, expect, test } from "vitest";
import { ENTIRE, FIRQ_MASK, IRQ_MASK } from "../../../cores/mc6809/flags.ts";
import { assemble6809, vectors6809 } from "./assemble.ts";
import { testBench } from "./test-bench.ts";

const ORIGIN = 0x1000;
const STACK = 0x0800;
const DEAD = 0xffff;
const HANDLERS = "irq: rti | firq: rti | nmi: rti | swi: rti | swi2: rti | reset: nop";

function bench(program: string) {
  const parts = testBench();
  const { cpu, clock, memory, cycles } = parts;
  const { bytes, labels } = assemble6809(`${program} | ${HANDLERS}`, ORIGIN);
  memory.set(bytes, ORIGIN);
  memory.set(vectors6809(labels, ORIGIN), 0xfff2);
  Object.assign(cpu, { pc: ORIGIN, s: STACK });
  clock.now = 100;
  /** Steps, and returns the addresses of the cycles that it made. */
  const step = (count = 1) => {
    cycles.length = 0;
    while (count-- > 0) cpu.step();
    return cycles.map(([address]) => address);
  };
  const pins = { irq: cpu.irq.connect(), firq: cpu.firq.connect(), nmi: cpu.nmi.connect() };
  return { ...parts, ...pins, labels, step };
}

const pushes = (count: number) => Array.from({ length: count }, (_, index) => STACK - 1 - index);

describe("instructions", () => {
  test("a program sums, multiplies and adjusts to decimal", () => {
    const { cpu, memory, labels } = bench(`
      ldx #$200 | ldb #10 | clra
      sum: stb ,x | adda ,x+ | decb | bne sum
      ldb #200 | bsr times | std $300 | lda #$19 | adda #$28 | daa | done: bra done
      times: mul | rts`);
    while (cpu.pc !== labels.done) cpu.step();
    expect((memory[0x300] << 8) | memory[0x301]).toBe(55 * 200);
    expect([cpu.a, cpu.x, cpu.s]).toEqual([0x47, 0x20a, STACK]);
  });

  // prettier-ignore
  test.each([
    ["nop", 2], ["lda #1", 2], ["lda <1", 4], ["lda $1234", 5], ["lda ,x", 4], ["lda ,x+", 6], ["ldd ,x++", 8],
    ["lda b,x", 5], ["inc <1", 6], ["tst $1234", 7], ["addd #1", 4], ["cmpy $1234", 8], ["sts <1", 6], ["abx", 3],
    ["mul", 11], ["tfr $12", 6], ["exg $12", 8], ["pshs $ff", 17], ["puls $06", 7], ["jsr $1234", 8], ["rts", 5],
    ["brn $1000", 3], ["swi", 19], ["swi2", 20],
  ])("%s takes the datasheet's %i cycles", (instruction, count) => {
    expect(bench(instruction).step()).toHaveLength(count);
  });

  test("a read-modify-write has $FFFF on the bus in its dead cycles", () => {
    expect(bench("neg <$20").step()).toEqual([ORIGIN, ORIGIN + 1, DEAD, 0x20, DEAD, 0x20]);
  });

  test("the first prefix counts, and one that means nothing only costs a cycle", () => {
    const { cpu, memory, step } = bench("");
    memory.set([0x10, 0x11, 0x8e, 0x12, 0x34, 0x11, 0x86, 0x56], ORIGIN);
    expect([step().length, cpu.y]).toEqual([5, 0x1234]);
    expect([step().length, cpu.a]).toEqual([3, 0x56]);
  });

  test("the test-mode opcode counts through memory, deaf to all but reset", () => {
    const { cpu, memory, irq, labels, step } = bench("");
    memory[ORIGIN] = 0x14;
    step();
    irq(true, 0);
    expect(step(3)).toEqual([ORIGIN + 1, ORIGIN + 2, ORIGIN + 3]);
    cpu.reset();
    step();
    expect(cpu.pc).toBe(labels.reset);
  });
});

describe("interrupts", () => {
  test("reset clears DP and masks both interrupts", () => {
    const { cpu, labels, step } = bench("");
    cpu.dp = 5;
    cpu.reset();
    step();
    expect([cpu.pc, cpu.dp, cpu.cc]).toEqual([labels.reset, 0, IRQ_MASK | FIRQ_MASK]);
  });

  test("IRQ stacks everything in 19 cycles, and RTI restores it in 15", () => {
    const { cpu, memory, irq, labels, step } = bench("nop");
    const registers = { a: 1, b: 2, dp: 3, x: 0x0405, y: 0x0607, u: 0x0809 };
    Object.assign(cpu, registers);
    irq(true, 0);
    expect(step()).toEqual([ORIGIN, ORIGIN, DEAD, ...pushes(12), DEAD, 0xfff8, 0xfff9, DEAD]);
    expect([...memory.subarray(STACK - 12, STACK)]).toEqual([ENTIRE, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0x10, 0]);
    expect([cpu.pc, cpu.cc]).toEqual([labels.irq, ENTIRE | IRQ_MASK]);
    Object.assign(cpu, { a: 0, b: 0, dp: 0, x: 0, y: 0, u: 0 });
    expect(step()).toHaveLength(15);
    expect(cpu).toMatchObject({ ...registers, pc: ORIGIN, s: STACK });
  });

  test("FIRQ comes before IRQ, and stacks only PC and CC in 10 cycles", () => {
    const { cpu, irq, firq, labels, step } = bench("nop");
    cpu.cc = ENTIRE;
    irq(true, 0);
    firq(true, 0);
    expect(step()).toEqual([ORIGIN, ORIGIN, DEAD, ...pushes(3), DEAD, 0xfff6, 0xfff7, DEAD]);
    expect([cpu.pc, cpu.cc]).toEqual([labels.firq, IRQ_MASK | FIRQ_MASK]);
    expect(step()).toHaveLength(6);
  });

  test("a masked interrupt waits for the instruction that unmasks it", () => {
    const { cpu, irq, labels, step } = bench("nop | andcc #$ef | next: nop");
    cpu.cc = IRQ_MASK;
    irq(true, 0);
    step(2);
    expect(cpu.pc).toBe(labels.next);
    step();
    expect(cpu.pc).toBe(labels.irq);
  });

  test.each([
    [1, true],
    [0, false],
  ])("a line that falls %i cycles before an instruction ends is taken at once: %s", (before, taken) => {
    const { cpu, clock, irq, labels, step } = bench("nop | nop | nop");
    step();
    irq(true, clock.now - before);
    step();
    expect(cpu.pc === labels.irq).toBe(taken);
  });

  test("NMI is ignored until S is loaded, and is then taken once for each edge, whatever the masks", () => {
    const { cpu, clock, nmi, labels, step } = bench("nop | lds #$800 | nop | back: nop | end: nop");
    cpu.cc = IRQ_MASK | FIRQ_MASK;
    nmi(true, 0);
    step(3);
    expect(cpu.pc).toBe(labels.back);
    nmi(false, clock.now - 2);
    nmi(true, clock.now - 1);
    expect([step().length, cpu.pc]).toEqual([19, labels.nmi]);
    step(2);
    expect(cpu.pc).toBe(labels.end);
  });

  test("a watchpoint is not reached until an interrupt in front of it has returned", () => {
    const { clock, irq, watchpoints, step } = bench("nop");
    let reached = 0;
    watchpoints.add(ORIGIN, () => reached++);
    irq(true, 0);
    step();
    irq(false, clock.now);
    expect(reached).toBe(0);
    step(2);
    expect(reached).toBe(1);
  });
});

describe("SYNC", () => {
  test("waits, and a masked interrupt lets the program carry on", () => {
    const { cpu, clock, irq, step } = bench("sync | lda #7");
    cpu.cc = IRQ_MASK;
    step(50);
    expect(cpu.a).toBe(0);
    irq(true, clock.now);
    step(3);
    expect([cpu.a, cpu.s]).toEqual([7, STACK]);
  });

  test("takes four cycles if a line is already low", () => {
    const { cpu, firq, step } = bench("sync | lda #7");
    cpu.cc = FIRQ_MASK;
    firq(true, 0);
    expect(step(3)).toHaveLength(4 + 2);
    expect(cpu.a).toBe(7);
  });

  test("an interrupt that is not masked is taken, and returns past it", () => {
    const { cpu, clock, irq, labels, step } = bench("sync | next: nop");
    step(5);
    irq(true, clock.now);
    step(3);
    expect(cpu.pc).toBe(labels.irq);
    step();
    expect(cpu.pc).toBe(labels.next);
  });
});

describe("CWAI", () => {
  test("takes 20 cycles to reach the handler of an interrupt that it unmasks", () => {
    const { cpu, irq, labels, step } = bench("cwai #$ef");
    cpu.cc = IRQ_MASK;
    irq(true, 0);
    expect(step(2)).toEqual([ORIGIN, ORIGIN + 1, ORIGIN + 2, DEAD, ...pushes(12), DEAD, 0xfff8, 0xfff9, DEAD]);
    expect(cpu.pc).toBe(labels.irq);
  });

  test("ignores a masked interrupt, and keeps the entire state even for FIRQ", () => {
    const { cpu, clock, irq, firq, labels, step } = bench("cwai #$bf | next: nop");
    cpu.cc = IRQ_MASK | FIRQ_MASK;
    irq(true, 0);
    step();
    expect(step(9)).toEqual(new Array(9).fill(DEAD));
    firq(true, clock.now - 1);
    expect([step().length, cpu.pc, cpu.s]).toEqual([4, labels.firq, STACK - 12]);
    expect([step().length, cpu.pc, cpu.s]).toEqual([15, labels.next, STACK]);
  });
});

test("a run of prefixes is one instruction, which gives way to the host if it fills memory", () => {
  const { cpu, clock, memory } = testBench();
  memory.fill(0x10).set([0x8e, 0x12, 0x34], 0x8000);
  cpu.pc = 0;
  cpu.step();
  expect([cpu.y, clock.now]).toEqual([0x1234, 0x8003]);
  memory.fill(0x11);
  cpu.step();
  expect(clock.now - 0x8003).toBe(0x10001);
});
