// The bits of the status register.
export const CARRY = 0x01;
export const ZERO = 0x02;
export const INTERRUPT_DISABLE = 0x04;
export const DECIMAL = 0x08;
export const ALWAYS_SET = 0x20;
export const OVERFLOW = 0x40;
export const NEGATIVE = 0x80;
/** It exists only in copies of the status register that BRK and PHP push. */
export const BREAK = 0x10;
