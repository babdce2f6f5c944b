export const CARRY = 0x01;
export const SUBTRACT = 0x02;
/** Parity or overflow, by instruction. */
export const PARITY = 0x04;
export const OVERFLOW = PARITY;
/** Bits 3 and 5 are undocumented. They usually copy the result. */
export const X = 0x08;
export const HALF = 0x10;
export const Y = 0x20;
export const ZERO = 0x40;
export const SIGN = 0x80;
export const XY = X | Y;

/** The sign, zero and undocumented flags for each result. */
export const SZXY = Uint8Array.from({ length: 0x100 }, (_, value) => (value & (SIGN | XY)) | (value === 0 ? ZERO : 0));

/** The same with even parity. */
export const SZXYP = SZXY.map((flags, value) => {
  const ones = value.toString(2).replaceAll("0", "").length;
  return flags | (ones % 2 === 0 ? PARITY : 0);
});

/** The flags, but for the carry, that INC and DEC give each result. */
export const INC_FLAGS = SZXY.map(
  (flags, value) => flags | (value & 0x0f ? 0 : HALF) | (value === 0x80 ? OVERFLOW : 0),
);
export const DEC_FLAGS = SZXY.map(
  (flags, value) => flags | (~value & 0x0f ? 0 : HALF) | (value === 0x7f ? OVERFLOW : 0) | SUBTRACT,
);

/** H, V and C, from the carry or borrow into each of nine bits: the XOR of the two operands and the result. */
export const HVC = Uint8Array.from(
  { length: 0x200 },
  (_, carries) => (carries & HALF) | (((carries >> 5) ^ (carries >> 6)) & OVERFLOW) | (carries >> 8),
);
