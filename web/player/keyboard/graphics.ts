// Few fonts have all of Unicode's block graphics, and none draws them in their square, so the keys draw their own.
/** SVG paths on a grid of 8: one to fill and one to stroke. */
export interface Graphic {
  readonly fill?: string;
  readonly stroke?: string;
}

const box = (x: number, y: number, width: number, height: number): string => `M${x} ${y}h${width}v${height}h-${width}z`;
const filled = (...boxes: string[]): Graphic => ({ fill: boxes.join("") });
const stroked = (stroke: string): Graphic => ({ stroke });

function chequered(left: number, top: number, width: number, height: number): Graphic {
  const cells = Array.from({ length: 16 }, (_, cell) => [2 * (cell % 4), 2 * (cell >> 2)]);
  const inside = cells.filter(([x, y]) => x >= left && x < left + width && y >= top && y < top + height);
  return filled(...inside.filter(([x, y]) => (x + y) % 4 === 0).map(([x, y]) => box(x, y, 2, 2)));
}

/** A run of characters that differ by one step each. */
function series(characters: string, draw: (step: number) => string): Record<string, Graphic> {
  return Object.fromEntries([...characters].map((character, at) => [character, filled(draw(at + 1))]));
}

const QUARTERS = [box(0, 0, 4, 4), box(4, 0, 4, 4), box(0, 4, 4, 4), box(4, 4, 4, 4)];
const [LEFT, TOP, RIGHT, BOTTOM] = [box(0, 0, 1, 8), box(0, 0, 8, 1), box(7, 0, 1, 8), box(0, 7, 8, 1)];

export const GRAPHICS: Readonly<Record<string, Graphic | undefined>> = {
  ...series("▘▝▀▖▌▞▛▗▚▐▜▄▙▟█", (bits) => QUARTERS.filter((_, quarter) => bits & (1 << quarter)).join("")),
  ...series("▁▂▃", (eighths) => box(0, 8 - eighths, 8, eighths)),
  ...series("▏▎▍", (eighths) => box(0, 0, eighths, 8)),
  ...series("▔🮂🮃", (eighths) => box(0, 0, 8, eighths)),
  ...series("▕🮇🮈", (eighths) => box(8 - eighths, 0, eighths, 8)),
  ...series("🭰🭱🭲🭳🭴🭵", (column) => box(column, 0, 1, 8)),
  ...series("🭶🭷🭸🭹🭺🭻", (row) => box(0, row, 8, 1)),
  "□": {},
  "🭼": filled(LEFT, BOTTOM),
  "🭽": filled(LEFT, TOP),
  "🭾": filled(RIGHT, TOP),
  "🭿": filled(RIGHT, BOTTOM),
  "▒": chequered(0, 0, 8, 8),
  "🮌": chequered(0, 0, 4, 8),
  "🮏": chequered(0, 4, 8, 4),
  "─": stroked("M0 4h8"),
  "│": stroked("M4 0v8"),
  "┼": stroked("M0 4h8M4 0v8"),
  "┌": stroked("M8 4H4v4"),
  "┐": stroked("M0 4h4v4"),
  "└": stroked("M8 4H4V0"),
  "┘": stroked("M0 4h4V0"),
  "├": stroked("M4 0v8M4 4h4"),
  "┤": stroked("M4 0v8M4 4H0"),
  "┬": stroked("M0 4h8M4 4v4"),
  "┴": stroked("M0 4h8M4 4V0"),
  "╭": stroked("M8 4Q4 4 4 8"),
  "╮": stroked("M0 4q4 0 4 4"),
  "╯": stroked("M0 4q4 0 4-4"),
  "╰": stroked("M8 4Q4 4 4 0"),
  "╱": stroked("M0 8l8-8"),
  "╲": stroked("M0 0l8 8"),
  "╳": stroked("M0 0l8 8M0 8l8-8"),
  "○": stroked("M4 1.5a2.5 2.5 0 1 0 .01 0"),
  "●": filled("M4 1a3 3 0 1 0 .01 0"),
  "◤": filled("M0 0h8L0 8z"),
  "◥": filled("M0 0h8v8z"),
  "♦": filled("M4 1l2.5 3L4 7 1.5 4z"),
  "♥": filled("M4 7C-2 3 2.5-.5 4 2.5 5.5-.5 10 3 4 7z"),
  "♠": filled("M4 1C-1.5 5 2.5 7 3.6 5L3 7h2l-.6-2C5.5 7 9.5 5 4 1z"),
  "♣": filled("M4 1a1.4 1.4 0 1 0 .01 0M2.4 3.3a1.4 1.4 0 1 0 .01 0M5.6 3.3a1.4 1.4 0 1 0 .01 0M4 3L3 7.2h2z"),
};
