import { expect, test } from "vitest";
import { disassemble6809 } from "../../cores/mc6809/disassembler.ts";
import { disassemble6502 } from "../../cores/mos6502/disassembler.ts";
import { disassembleZ80 } from "../../cores/z80/disassembler.ts";

/** Each row is the bytes at $8000 and their text, after a star if it is undocumented. */
const EXAMPLES = [
  [
    "Z80",
    disassembleZ80,
    `3E2A LD A,$2A | 213412 LD HL,$1234 | 2A785C LD HL,($5C78) | 32005B LD ($5B00),A | 10FE DJNZ $8000
     2805 JR Z,$8007 | D7 RST $10 | 08 EX AF,AF' | D3FE OUT ($FE),A | 96 SUB (HL) | CB7E BIT 7,(HL) | CB30 *SLL B
     EDB0 LDIR | ED5B0040 LD DE,($4000) | ED70 *IN F,(C) | ED00 *NOP | DD36FE07 LD (IX-$02),$07
     FD6605 LD H,(IY+$05) | DD65 *LD IXH,IXL | DDE9 JP (IX) | DDEB *EX DE,HL | FD29 ADD IY,IY
     FDCB01AE RES 5,(IY+$01) | DDCB0200 *RLC (IX+$02),B | F20090 JP P,$9000`,
  ],
  [
    "6502",
    disassemble6502,
    `A92A LDA #$2A | 20EEFF JSR $FFEE | B170 LDA ($70),Y | 6C0E02 JMP ($020E) | D0FE BNE $8000 | 0A ASL A
     9670 STX $70,Y | BF0030 *LAX $3000,Y | 02 *JAM | 8C0F90 STY $900F`,
  ],
  [
    "6809",
    disassemble6809,
    `862A LDA #$2A | 8E0400 LDX #$0400 | 9FA6 STX <$A6 | A780 STA ,X+ | 301F LEAX -$01,X | AD9FA002 JSR [$A002]
     E68C10 LDB $8013,PCR | ECC90100 LDD $0100,U | 3596 PULS A,B,X,PC | 3640 PSHU S | 1F8B TFR A,DP
     1026FFFC LBNE $8000 | 11830001 CMPU #$0001 | 0210 *XNC <$10 | 1012 *NOP`,
  ],
] as const;

test.each(EXAMPLES)("%s instructions are written as their maker wrote them", (_, disassemble, examples) => {
  for (const example of examples.split(/\s*[|\n]\s*/)) {
    const memory = Buffer.from(example.split(" ")[0], "hex");
    const { bytes, text, isUndocumented } = disassemble((address) => memory[address - 0x8000] ?? 0, 0x8000);
    expect(`${Buffer.from(bytes).toString("hex").toUpperCase()} ${isUndocumented ? "*" : ""}${text}`).toBe(example);
  }
});

test.each(EXAMPLES)("%s: memory full of any one byte can be listed, across the end of memory", (_, disassemble) => {
  for (let byte = 0; byte < 0x100; byte++) {
    const { bytes, text } = disassemble((address) => (address <= 0xffff ? byte : NaN), 0xffff);
    expect(bytes.length).toBeLessThan(6);
    expect(text).toMatch(/^[A-Z][A-Z\d]+( [^a-z]+)?$/);
  }
});
