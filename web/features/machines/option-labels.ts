const LABELS: Readonly<Record<string, string | undefined>> = {
  plus2: "+2",
  pal: "PAL",
  ntsc: "NTSC",
  coco: "CoCo 2",
  dfs: "Two, with DFS",
  board: "Six, on a board",
  issue2: "Issue 2",
  issue3: "Issue 3",
  sinclair1: "Sinclair 1",
  sinclair2: "Sinclair 2",
  "super-expander": "Super Expander",
  "blue-red": "Blue and red",
  "red-blue": "Red and blue",
};

/** An option's value, for a menu. */
export function labelOf(value: string): string {
  return LABELS[value] ?? value.replace(/^[a-z]|(?<=\d)k$/g, (letter) => letter.toUpperCase());
}
