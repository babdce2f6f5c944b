import { formatAddress, parseAddress } from "../../../machines/debugger/addresses.ts";
import { bytesOf, type CodeView, remarkOn } from "../../../machines/debugger/code-view.ts";
import type { Debugger } from "../../../machines/debugger/debugger.ts";
import { bytesAt } from "../../../machines/debugger/target-parts.ts";
import type { BasicReport, CodeReport, DebugWishes } from "../debug-protocol.ts";

const INSTRUCTIONS = 12;
const INSTRUCTIONS_BEFORE = 3;
const STACK_WORDS = 6;
const [MEMORY_ROWS, ROW_BYTES] = [8, 8];

const hex = (value: number, bits = 16): string =>
  value
    .toString(16)
    .toUpperCase()
    .padStart(Math.ceil(bits / 4), "0");

export function reportBasic(debug: Debugger, { wantsProfile }: DebugWishes, isStill: boolean): BasicReport {
  const { basic, session } = debug;
  const { activity, busyWith, machine } = session.operator;
  const next = basic.statement;
  const isInProgram = next !== undefined || (activity !== "prompt" && machine.basic.currentLine() !== undefined);
  // Until it has booted, memory holds no program and no variables.
  const isReady = busyWith !== "booting";
  return {
    isInProgram: isReady && isInProgram,
    statement: isStill ? (next ?? debug.statementUnderWay) : undefined,
    isUnderWay: next === undefined,
    nextData: isReady ? basic.nextData : undefined,
    variables: isReady ? basic.variables : {},
    firstSubscript: basic.interpreter.firstSubscript,
    frames: isReady && isInProgram ? basic.frames : [],
    profile: wantsProfile ? debug.profile({ isPatient: false }) : undefined,
  };
}

/** `shown` was the last report, whose instructions stay where they are while the CPU is among them. */
export function reportCode(debug: Debugger, wishes: DebugWishes, shown: CodeReport | undefined): CodeReport {
  const { code, session } = debug;
  const { machine } = session;
  const { processor, banks } = code.target;
  const from = wishes.codeFrom ? parseAddress(wishes.codeFrom, code.target).address : startAroundPc(code, shown);
  const memoryFrom = parseAddress(wishes.memoryFrom, code.target).address;
  return {
    hasPorts: processor.hasPorts,
    instructions: code.disassemble(from, INSTRUCTIONS).map((instruction) => {
      const { address, text } = instruction;
      const bank = banks.find((name) => name === machine.bankAt?.(address));
      return {
        address: hex(address),
        where: formatAddress({ address, bank }),
        bytes: bytesOf(instruction),
        text,
        remark: remarkOn(instruction),
        isNext: address === code.pc,
      };
    }),
    registers: Object.fromEntries(
      processor.mainRegisters.map((name) => [name, hex(code.register(name).get(), code.register(name).bits)]),
    ),
    flags: code.flags,
    stack: code
      .stack(STACK_WORDS)
      .map(({ address, value }) => ({ address: hex(address), value: hex(value), name: code.nameOf(value) })),
    memory: Array.from({ length: MEMORY_ROWS }, (_, row) => {
      const address = (memoryFrom + row * ROW_BYTES) & 0xffff;
      const bytes = bytesAt(machine, address, ROW_BYTES);
      const text = String.fromCharCode(...bytes).replace(/[^ -~]/g, "·");
      return { address: hex(address), bytes: bytes.map((byte) => hex(byte, 8)).join(" "), text };
    }),
    cycles: machine.cycles,
    beam: code.beam,
  };
}

function startAroundPc(code: CodeView, shown: CodeReport | undefined): number {
  const from = parseInt(shown?.instructions[0].address ?? "0", 16);
  const isInView = code.disassemble(from, INSTRUCTIONS - 2).some(({ address }) => address === code.pc);
  return isInView ? from : code.startBefore(code.pc, INSTRUCTIONS_BEFORE);
}
