import { CodeReader, type Disassembled, type Flow, hexByte, hexWord, type Peek } from "../disassembly.ts";

/** A star marks those that Motorola did not document, and ## is a 16-bit constant. */
// prettier-ignore
const FORMS = [
  /* 00 */ "NEG dir", "*NEG dir", "*XNC dir", "COM dir", "LSR dir", "*LSR dir", "ROR dir", "ASR dir",
  /* 08 */ "ASL dir", "ROL dir", "DEC dir", "*XDEC dir", "INC dir", "TST dir", "JMP dir", "CLR dir",
  /* 10 */ "", "", "NOP", "SYNC", "*HCF", "*HCF", "LBRA long", "LBSR long",
  /* 18 */ "*X18", "DAA", "ORCC #", "*NOP", "ANDCC #", "SEX", "EXG pair", "TFR pair",
  /* 20 */ "BRA rel", "BRN rel", "BHI rel", "BLS rel", "BCC rel", "BCS rel", "BNE rel", "BEQ rel",
  /* 28 */ "BVC rel", "BVS rel", "BPL rel", "BMI rel", "BGE rel", "BLT rel", "BGT rel", "BLE rel",
  /* 30 */ "LEAX idx", "LEAY idx", "LEAS idx", "LEAU idx", "PSHS list", "PULS list", "PSHU list", "PULU list",
  /* 38 */ "*XANDCC #", "RTS", "ABX", "RTI", "CWAI #", "MUL", "*XRES", "SWI",
  /* 40 */ "NEGA", "*NEGA", "*XNCA", "COMA", "LSRA", "*LSRA", "RORA", "ASRA",
  /* 48 */ "ASLA", "ROLA", "DECA", "*XDECA", "INCA", "TSTA", "*XCLRA", "CLRA",
  /* 50 */ "NEGB", "*NEGB", "*XNCB", "COMB", "LSRB", "*LSRB", "RORB", "ASRB",
  /* 58 */ "ASLB", "ROLB", "DECB", "*XDECB", "INCB", "TSTB", "*XCLRB", "CLRB",
  /* 60 */ "NEG idx", "*NEG idx", "*XNC idx", "COM idx", "LSR idx", "*LSR idx", "ROR idx", "ASR idx",
  /* 68 */ "ASL idx", "ROL idx", "DEC idx", "*XDEC idx", "INC idx", "TST idx", "JMP idx", "CLR idx",
  /* 70 */ "NEG ext", "*NEG ext", "*XNC ext", "COM ext", "LSR ext", "*LSR ext", "ROR ext", "ASR ext",
  /* 78 */ "ASL ext", "ROL ext", "DEC ext", "*XDEC ext", "INC ext", "TST ext", "JMP ext", "CLR ext",
  /* 80 */ "SUBA #", "CMPA #", "SBCA #", "SUBD ##", "ANDA #", "BITA #", "LDA #", "*XSTA #",
  /* 88 */ "EORA #", "ADCA #", "ORA #", "ADDA #", "CMPX ##", "BSR rel", "LDX ##", "*XSTX ##",
  /* 90 */ "SUBA dir", "CMPA dir", "SBCA dir", "SUBD dir", "ANDA dir", "BITA dir", "LDA dir", "STA dir",
  /* 98 */ "EORA dir", "ADCA dir", "ORA dir", "ADDA dir", "CMPX dir", "JSR dir", "LDX dir", "STX dir",
  /* A0 */ "SUBA idx", "CMPA idx", "SBCA idx", "SUBD idx", "ANDA idx", "BITA idx", "LDA idx", "STA idx",
  /* A8 */ "EORA idx", "ADCA idx", "ORA idx", "ADDA idx", "CMPX idx", "JSR idx", "LDX idx", "STX idx",
  /* B0 */ "SUBA ext", "CMPA ext", "SBCA ext", "SUBD ext", "ANDA ext", "BITA ext", "LDA ext", "STA ext",
  /* B8 */ "EORA ext", "ADCA ext", "ORA ext", "ADDA ext", "CMPX ext", "JSR ext", "LDX ext", "STX ext",
  /* C0 */ "SUBB #", "CMPB #", "SBCB #", "ADDD ##", "ANDB #", "BITB #", "LDB #", "*XSTB #",
  /* C8 */ "EORB #", "ADCB #", "ORB #", "ADDB #", "LDD ##", "*HCF", "LDU ##", "*XSTU ##",
  /* D0 */ "SUBB dir", "CMPB dir", "SBCB dir", "ADDD dir", "ANDB dir", "BITB dir", "LDB dir", "STB dir",
  /* D8 */ "EORB dir", "ADCB dir", "ORB dir", "ADDB dir", "LDD dir", "STD dir", "LDU dir", "STU dir",
  /* E0 */ "SUBB idx", "CMPB idx", "SBCB idx", "ADDD idx", "ANDB idx", "BITB idx", "LDB idx", "STB idx",
  /* E8 */ "EORB idx", "ADCB idx", "ORB idx", "ADDB idx", "LDD idx", "STD idx", "LDU idx", "STU idx",
  /* F0 */ "SUBB ext", "CMPB ext", "SBCB ext", "ADDD ext", "ANDB ext", "BITB ext", "LDB ext", "STB ext",
  /* F8 */ "EORB ext", "ADCB ext", "ORB ext", "ADDB ext", "LDD ext", "STD ext", "LDU ext", "STU ext",
];

/** The opcodes that each prefix alters. */
// prettier-ignore
const PREFIXED: Readonly<Record<number, Readonly<Record<number, string | undefined>> | undefined>> = {
  0x10: {
    0x20: "*LBRA long", 0x21: "LBRN long", 0x22: "LBHI long", 0x23: "LBLS long", 0x24: "LBCC long",
    0x25: "LBCS long", 0x26: "LBNE long", 0x27: "LBEQ long", 0x28: "LBVC long", 0x29: "LBVS long",
    0x2a: "LBPL long", 0x2b: "LBMI long", 0x2c: "LBGE long", 0x2d: "LBLT long", 0x2e: "LBGT long",
    0x2f: "LBLE long", 0x3e: "*XSWI2", 0x3f: "SWI2", 0x83: "CMPD ##", 0x8c: "CMPY ##",
    0x8e: "LDY ##", 0x8f: "*XSTY ##", 0x93: "CMPD dir", 0x9c: "CMPY dir", 0x9e: "LDY dir",
    0x9f: "STY dir", 0xa3: "CMPD idx", 0xac: "CMPY idx", 0xae: "LDY idx", 0xaf: "STY idx",
    0xb3: "CMPD ext", 0xbc: "CMPY ext", 0xbe: "LDY ext", 0xbf: "STY ext", 0xc3: "*XADDD ##",
    0xce: "LDS ##", 0xcf: "*XSTS ##", 0xd3: "*XADDD dir", 0xde: "LDS dir", 0xdf: "STS dir",
    0xe3: "*XADDD idx", 0xee: "LDS idx", 0xef: "STS idx", 0xf3: "*XADDD ext", 0xfe: "LDS ext",
    0xff: "STS ext",
  },
  0x11: {
    0x3e: "*XFIRQ", 0x3f: "SWI3", 0x83: "CMPU ##", 0x8c: "CMPS ##", 0x93: "CMPU dir",
    0x9c: "CMPS dir", 0xa3: "CMPU idx", 0xac: "CMPS idx", 0xb3: "CMPU ext", 0xbc: "CMPS ext",
    0xc3: "*XADDU ##", 0xd3: "*XADDU dir", 0xe3: "*XADDU idx", 0xf3: "*XADDU ext",
  },
};

/** The CPU takes any number of prefixes, but memory that is full of them must still be listed. */
const MOST_PREFIXES = 4;
const INDEX_REGISTERS = "XYUS";
const PAIRED_REGISTERS = ["D", "X", "Y", "U", "S", "PC", "?", "?", "A", "B", "CC", "DP", "?", "?", "?", "?"];

export function disassemble6809(peek: Peek, address: number): Disassembled {
  const code = new CodeReader(peek, address);
  const first = code.byte();
  let [opcode, prefixes] = [first, 0];
  for (; opcode in PREFIXED && prefixes < MOST_PREFIXES; prefixes++) opcode = code.byte();
  const altered = PREFIXED[first]?.[opcode];
  const form = altered ?? (FORMS[opcode] || "*NOP");
  code.isUndocumented = form.startsWith("*") || prefixes > (altered === undefined ? 0 : 1);
  const [mnemonic, mode] = form.replace("*", "").split(" ");
  const text = `${mnemonic} ${operand(code, mode, mnemonic)}`;
  return code.finish(text, flowOf(text));
}

function flowOf(text: string): Flow | undefined {
  if (/^(JSR|L?BSR|X?SWI)/.test(text)) return "call";
  return /^(RT[SI]|PULS .*PC)/.test(text) ? "return" : undefined;
}

function operand(code: CodeReader, mode: string | undefined, mnemonic: string): string {
  // prettier-ignore
  switch (mode) {
    case "#": return `#${hexByte(code.byte())}`;
    case "##": return `#${hexWord(code.bigEndianWord())}`;
    case "dir": return `<${hexByte(code.byte())}`;
    case "ext": return code.pointTo(code.bigEndianWord());
    case "rel": return code.relative(code.signedByte());
    case "long": return code.relative(code.bigEndianWord());
    case "idx": return indexed(code);
    case "pair": return registerPair(code.byte());
    case "list": return registerList(code.byte(), mnemonic.endsWith("S") ? "U" : "S");
    default: return "";
  }
}

function registerPair(postbyte: number): string {
  return `${PAIRED_REGISTERS[postbyte >> 4]},${PAIRED_REGISTERS[postbyte & 0x0f]}`;
}

function registerList(postbyte: number, otherStack: string): string {
  return ["CC", "A", "B", "DP", "X", "Y", otherStack, "PC"].filter((_, bit) => postbyte & (1 << bit)).join(",");
}

function indexed(code: CodeReader): string {
  const postbyte = code.byte();
  const register = INDEX_REGISTERS[(postbyte >> 5) & 3];
  if (postbyte < 0x80) return `${signed((postbyte << 27) >> 27)},${register}`;
  const text = longForm(code, postbyte & 0x0f, register);
  return postbyte & 0x10 ? `[${text}]` : text;
}

function longForm(code: CodeReader, mode: number, register: string): string {
  // prettier-ignore
  switch (mode) {
    case 0x0: return `,${register}+`;
    case 0x1: return `,${register}++`;
    case 0x2: return `,-${register}`;
    case 0x3: return `,--${register}`;
    case 0x4: return `,${register}`;
    case 0x5: return `B,${register}`;
    case 0x6: return `A,${register}`;
    case 0x8: return `${signed(code.signedByte())},${register}`;
    case 0x9: return `${hexWord(code.bigEndianWord())},${register}`;
    case 0xb: return `D,${register}`;
    case 0xc: return `${code.relative(code.signedByte())},PCR`;
    case 0xd: return `${code.relative(code.bigEndianWord())},PCR`;
    case 0xf: return code.pointTo(code.bigEndianWord());
    default: code.isUndocumented = true; return `?,${register}`;
  }
}

function signed(offset: number): string {
  return offset < 0 ? `-${hexByte(-offset)}` : hexByte(offset);
}
