// An opcode's bits are xxyyyzzz, and each field picks from one of these lists.
import { CodeReader, type Disassembled, type Flow, hexByte, hexWord, type Peek } from "../disassembly.ts";

const REGISTERS = ["B", "C", "D", "E", "H", "L", "(HL)", "A"];
const PAIRS = ["BC", "DE", "HL", "SP"];
const STACKED_PAIRS = ["BC", "DE", "HL", "AF"];
const CONDITIONS = ["NZ", "Z", "NC", "C", "PO", "PE", "P", "M"];
const ARITHMETIC = ["ADD A,", "ADC A,", "SUB ", "SBC A,", "AND ", "XOR ", "OR ", "CP "];
const SHIFTS = ["RLC", "RRC", "RL", "RR", "SLA", "SRA", "SLL", "SRL"];
const BLOCKS = "LDI CPI INI OUTI LDD CPD IND OUTD LDIR CPIR INIR OTIR LDDR CPDR INDR OTDR".split(" ");
const MEMORY = 6;
const INDEX_PREFIXES: Readonly<Record<number, string | undefined>> = { 0xdd: "IX", 0xfd: "IY" };

// In a form, n is a byte, nn a word, addr an address, and e a relative jump. A star marks what Zilog did not document.

export function disassembleZ80(peek: Peek, address: number): Disassembled {
  const code = new CodeReader(peek, address);
  const form = readForm(code);
  code.isUndocumented = form.includes("*");
  const text = form.replaceAll("*", "").replace(/addr|nn|n|e/, (operand) => {
    if (operand === "n") return hexByte(code.byte());
    if (operand === "e") return code.relative(code.signedByte());
    return operand === "nn" ? hexWord(code.littleEndianWord()) : code.pointTo(code.littleEndianWord());
  });
  return code.finish(text, flowOf(text));
}

function flowOf(text: string): Flow | undefined {
  if (/^(CALL|RST)/.test(text)) return "call";
  if (text.startsWith("RET")) return "return";
  return /^(..[ID]R|HALT)$/.test(text) ? "repeat" : undefined;
}

function readForm(code: CodeReader): string {
  const opcode = code.byte();
  const index = INDEX_PREFIXES[opcode];
  if (index !== undefined) return indexedForm(code, index);
  if (opcode === 0xcb) return bitForm(code.byte());
  return opcode === 0xed ? extendedForm(code.byte()) : plainForm(code, opcode);
}

function plainForm(code: CodeReader, opcode: number): string {
  const [y, z] = [(opcode >> 3) & 7, opcode & 7];
  if (opcode < 0x40) return firstQuarter(y, z);
  if (opcode < 0x80) return opcode === 0x76 ? "HALT" : `LD ${REGISTERS[y]},${REGISTERS[z]}`;
  if (opcode < 0xc0) return ARITHMETIC[y] + REGISTERS[z];
  return z === 7 ? `RST ${code.pointTo(8 * y, hexByte)}` : lastQuarter(y, z);
}

function firstQuarter(y: number, z: number): string {
  const [pair, isOdd] = [PAIRS[y >> 1], y & 1];
  const pointer = ["(BC)", "(DE)", "(addr)", "(addr)"][y >> 1];
  const moved = pair === "HL" ? "HL" : "A";
  return [
    ["NOP", "EX AF,AF'", "DJNZ e", "JR e"][y] ?? `JR ${CONDITIONS[y - 4]},e`,
    isOdd ? `ADD HL,${pair}` : `LD ${pair},nn`,
    isOdd ? `LD ${moved},${pointer}` : `LD ${pointer},${moved}`,
    isOdd ? `DEC ${pair}` : `INC ${pair}`,
    `INC ${REGISTERS[y]}`,
    `DEC ${REGISTERS[y]}`,
    `LD ${REGISTERS[y]},n`,
    ["RLCA", "RRCA", "RLA", "RRA", "DAA", "CPL", "SCF", "CCF"][y],
  ][z];
}

function lastQuarter(y: number, z: number): string {
  const [pair, isOdd] = [STACKED_PAIRS[y >> 1], y & 1];
  return [
    `RET ${CONDITIONS[y]}`,
    isOdd ? ["RET", "EXX", "JP (HL)", "LD SP,HL"][y >> 1] : `POP ${pair}`,
    `JP ${CONDITIONS[y]},addr`,
    ["JP addr", "", "OUT (n),A", "IN A,(n)", "EX (SP),HL", "EX DE,HL", "DI", "EI"][y],
    `CALL ${CONDITIONS[y]},addr`,
    isOdd ? "CALL addr" : `PUSH ${pair}`,
    `${ARITHMETIC[y]}n`,
  ][z];
}

function bitForm(opcode: number, operand = REGISTERS[opcode & 7]): string {
  const y = (opcode >> 3) & 7;
  if (opcode >= 0x40) return `${["BIT", "RES", "SET"][(opcode >> 6) - 1]} ${y},${operand}`;
  return `${SHIFTS[y] === "SLL" ? "*" : ""}${SHIFTS[y]} ${operand}`;
}

function extendedForm(opcode: number): string {
  const [y, z] = [(opcode >> 3) & 7, opcode & 7];
  if (opcode >= 0xa0 && opcode < 0xc0 && z < 4) return BLOCKS[4 * (y - 4) + z];
  if (opcode >> 6 !== 1) return "*NOP";
  const [pair, isOdd] = [PAIRS[y >> 1], y & 1];
  return [
    y === MEMORY ? "*IN F,(C)" : `IN ${REGISTERS[y]},(C)`,
    y === MEMORY ? "*OUT (C),0" : `OUT (C),${REGISTERS[y]}`,
    isOdd ? `ADC HL,${pair}` : `SBC HL,${pair}`,
    isOdd ? `LD ${pair},(addr)` : `LD (addr),${pair}`,
    y === 0 ? "NEG" : "*NEG",
    ["RETN", "RETI"][y] ?? "*RETN",
    ["IM 0", "*IM 0", "IM 1", "IM 2", "*IM 0", "*IM 0", "*IM 1", "*IM 2"][y],
    ["LD I,A", "LD R,A", "LD A,I", "LD A,R", "RRD", "RLD", "*NOP", "*NOP"][y],
  ][z];
}

function indexedForm(code: CodeReader, index: string): string {
  // Another prefix takes this one's place.
  if (code.upcoming in INDEX_PREFIXES || code.upcoming === 0xed) return "*NOP";
  const opcode = code.byte();
  if (opcode === 0xcb) return indexedBitForm(displaced(code, index), code.byte());
  const form = plainForm(code, opcode);
  if (form.includes("(HL)") && form !== "JP (HL)") return form.replace("(HL)", displaced(code, index));
  if (form.includes("HL") && form !== "EX DE,HL") return form.replaceAll("HL", index);
  return `*${form.replace(/\b[HL]\b/g, (half) => index + half)}`;
}

/** Unless it is BIT, the result is also copied to the register that the opcode names. */
function indexedBitForm(operand: string, opcode: number): string {
  const form = bitForm(opcode, operand);
  if ((opcode & 7) === MEMORY) return form;
  return form.startsWith("BIT") ? `*${form}` : `*${form},${REGISTERS[opcode & 7]}`;
}

function displaced(code: CodeReader, index: string): string {
  const offset = code.signedByte();
  return `(${index}${offset < 0 ? "-" : "+"}${hexByte(Math.abs(offset))})`;
}
