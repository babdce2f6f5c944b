import { dragonModel } from "../../../machines/dragon/model.ts";
import { assemble6809, vectors6809 } from "../../cores/mc6809/assemble.ts";

/** Sets up the stack, the SAM (64K chips, screen at $400) and the PIAs' directions, with the motor and sound off. */
const START = `
  lds #$7f00 | sta $ffdd | sta $ffc9
  ldd #$ff34 | sta $ff02 | stb $ff01 | stb $ff03
  lda #$fe | sta $ff20 | stb $ff21
  lda #$fa | sta $ff22 | stb $ff23`;

export function firmware(program: string) {
  const { bytes, labels } = assemble6809(`${START} | main: ${program}`, 0x8000);
  const image = new Uint8Array(0x4000);
  image.set(bytes);
  image.set(vectors6809(labels, 0x8000), 0x3ff2);
  return { image, labels };
}

/** For any of the models. The Dragon 64's second ROM differs only in the byte at SECOND_ROM_MARK. */
function romsOf(image: Uint8Array) {
  const [extended, color] = [image.subarray(0, 0x2000), image.subarray(0x2000)];
  const images = {
    system: image,
    basic32k: image,
    basic64k: image.with(SECOND_ROM_MARK - 0x8000, 64),
    extended,
    color,
  };
  return Object.fromEntries(Object.entries(images).map(([role, bytes]) => [role, { bytes }]));
}

export const SECOND_ROM_MARK = 0xb000;

/** A Dragon with a small program in place of BASIC. `times(label)` collects the ticks at which it passes a label. */
export function dragonWith(program: string, options = {}) {
  const { image, labels } = firmware(program);
  const machine = dragonModel.create(romsOf(image), options);
  const times = (label: string) => {
    const ticks: number[] = [];
    machine.watchpoints.add(labels[label], () => ticks.push(machine.clock.now));
    return ticks;
  };
  return { machine, times };
}

export const VDG_MODE = 0x10;
export const SAM_MODE = 0x11;

/** Fills 6K with every byte in a shifting order, and shows it in the modes that it finds at VDG_MODE and SAM_MODE. */
export const TEST_CARD = `
  ldx #$400
  fill: tfr $10 | stb <0 | ldb #37 | mul | addb <0 | stb ,x+ | cmpx #$1c00 | bne fill
  show: tst $ff03 | bpl show | tst $ff02 | lda <${VDG_MODE} | sta $ff22 | lda <${SAM_MODE} | ldx #$ffc0
  bit: tfr $89 | andb #1 | stb b,x | ldb ,x++ | lsra | cmpx #$ffc6 | bne bit
  bra show`;
