import { CodeReader, type Disassembled, type Flow, hexByte, type Peek } from "../disassembly.ts";

/** A star marks those that MOS did not document. */
// prettier-ignore
const FORMS = [
  /* 00 */ "BRK", "ORA (zp,X)", "*JAM", "*SLO (zp,X)", "*NOP zp", "ORA zp", "ASL zp", "*SLO zp",
  /* 08 */ "PHP", "ORA #", "ASL A", "*ANC #", "*NOP abs", "ORA abs", "ASL abs", "*SLO abs",
  /* 10 */ "BPL rel", "ORA (zp),Y", "*JAM", "*SLO (zp),Y", "*NOP zp,X", "ORA zp,X", "ASL zp,X", "*SLO zp,X",
  /* 18 */ "CLC", "ORA abs,Y", "*NOP", "*SLO abs,Y", "*NOP abs,X", "ORA abs,X", "ASL abs,X", "*SLO abs,X",
  /* 20 */ "JSR abs", "AND (zp,X)", "*JAM", "*RLA (zp,X)", "BIT zp", "AND zp", "ROL zp", "*RLA zp",
  /* 28 */ "PLP", "AND #", "ROL A", "*ANC #", "BIT abs", "AND abs", "ROL abs", "*RLA abs",
  /* 30 */ "BMI rel", "AND (zp),Y", "*JAM", "*RLA (zp),Y", "*NOP zp,X", "AND zp,X", "ROL zp,X", "*RLA zp,X",
  /* 38 */ "SEC", "AND abs,Y", "*NOP", "*RLA abs,Y", "*NOP abs,X", "AND abs,X", "ROL abs,X", "*RLA abs,X",
  /* 40 */ "RTI", "EOR (zp,X)", "*JAM", "*SRE (zp,X)", "*NOP zp", "EOR zp", "LSR zp", "*SRE zp",
  /* 48 */ "PHA", "EOR #", "LSR A", "*ALR #", "JMP abs", "EOR abs", "LSR abs", "*SRE abs",
  /* 50 */ "BVC rel", "EOR (zp),Y", "*JAM", "*SRE (zp),Y", "*NOP zp,X", "EOR zp,X", "LSR zp,X", "*SRE zp,X",
  /* 58 */ "CLI", "EOR abs,Y", "*NOP", "*SRE abs,Y", "*NOP abs,X", "EOR abs,X", "LSR abs,X", "*SRE abs,X",
  /* 60 */ "RTS", "ADC (zp,X)", "*JAM", "*RRA (zp,X)", "*NOP zp", "ADC zp", "ROR zp", "*RRA zp",
  /* 68 */ "PLA", "ADC #", "ROR A", "*ARR #", "JMP (abs)", "ADC abs", "ROR abs", "*RRA abs",
  /* 70 */ "BVS rel", "ADC (zp),Y", "*JAM", "*RRA (zp),Y", "*NOP zp,X", "ADC zp,X", "ROR zp,X", "*RRA zp,X",
  /* 78 */ "SEI", "ADC abs,Y", "*NOP", "*RRA abs,Y", "*NOP abs,X", "ADC abs,X", "ROR abs,X", "*RRA abs,X",
  /* 80 */ "*NOP #", "STA (zp,X)", "*NOP #", "*SAX (zp,X)", "STY zp", "STA zp", "STX zp", "*SAX zp",
  /* 88 */ "DEY", "*NOP #", "TXA", "*ANE #", "STY abs", "STA abs", "STX abs", "*SAX abs",
  /* 90 */ "BCC rel", "STA (zp),Y", "*JAM", "*SHA (zp),Y", "STY zp,X", "STA zp,X", "STX zp,Y", "*SAX zp,Y",
  /* 98 */ "TYA", "STA abs,Y", "TXS", "*TAS abs,Y", "*SHY abs,X", "STA abs,X", "*SHX abs,Y", "*SHA abs,Y",
  /* A0 */ "LDY #", "LDA (zp,X)", "LDX #", "*LAX (zp,X)", "LDY zp", "LDA zp", "LDX zp", "*LAX zp",
  /* A8 */ "TAY", "LDA #", "TAX", "*LXA #", "LDY abs", "LDA abs", "LDX abs", "*LAX abs",
  /* B0 */ "BCS rel", "LDA (zp),Y", "*JAM", "*LAX (zp),Y", "LDY zp,X", "LDA zp,X", "LDX zp,Y", "*LAX zp,Y",
  /* B8 */ "CLV", "LDA abs,Y", "TSX", "*LAS abs,Y", "LDY abs,X", "LDA abs,X", "LDX abs,Y", "*LAX abs,Y",
  /* C0 */ "CPY #", "CMP (zp,X)", "*NOP #", "*DCP (zp,X)", "CPY zp", "CMP zp", "DEC zp", "*DCP zp",
  /* C8 */ "INY", "CMP #", "DEX", "*SBX #", "CPY abs", "CMP abs", "DEC abs", "*DCP abs",
  /* D0 */ "BNE rel", "CMP (zp),Y", "*JAM", "*DCP (zp),Y", "*NOP zp,X", "CMP zp,X", "DEC zp,X", "*DCP zp,X",
  /* D8 */ "CLD", "CMP abs,Y", "*NOP", "*DCP abs,Y", "*NOP abs,X", "CMP abs,X", "DEC abs,X", "*DCP abs,X",
  /* E0 */ "CPX #", "SBC (zp,X)", "*NOP #", "*ISC (zp,X)", "CPX zp", "SBC zp", "INC zp", "*ISC zp",
  /* E8 */ "INX", "SBC #", "NOP", "*SBC #", "CPX abs", "SBC abs", "INC abs", "*ISC abs",
  /* F0 */ "BEQ rel", "SBC (zp),Y", "*JAM", "*ISC (zp),Y", "*NOP zp,X", "SBC zp,X", "INC zp,X", "*ISC zp,X",
  /* F8 */ "SED", "SBC abs,Y", "*NOP", "*ISC abs,Y", "*NOP abs,X", "SBC abs,X", "INC abs,X", "*ISC abs,X",
];

const FLOWS: Readonly<Record<string, Flow | undefined>> = { JSR: "call", BRK: "call", RTS: "return", RTI: "return" };

export function disassemble6502(peek: Peek, address: number): Disassembled {
  const code = new CodeReader(peek, address);
  const form = FORMS[code.byte()];
  code.isUndocumented = form.startsWith("*");
  const text = form.replace("*", "").replace(/#|zp|abs|rel/, (operand) => {
    if (operand === "#") return `#${hexByte(code.byte())}`;
    if (operand === "zp") return code.pointTo(code.byte(), hexByte);
    return operand === "abs" ? code.pointTo(code.littleEndianWord()) : code.relative(code.signedByte());
  });
  return code.finish(text, FLOWS[text.slice(0, 3)]);
}
