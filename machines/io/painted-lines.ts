import type { Display } from "./display.ts";

const NO_RECIPE = 0;

/**
 * Most lines are as they were when their frame was last drawn. A video chip puts all that decides a line into a few
 * words, its recipe, of which the last is never zero. This remembers the one that each line was last painted from.
 */
export class PaintedLines {
  readonly recipe: Int32Array;
  private readonly display: Display;
  private readonly recipes: Int32Array;

  constructor(display: Display, words: number) {
    this.display = display;
    this.recipe = new Int32Array(new ArrayBuffer(4 * words));
    this.recipes = new Int32Array(2 * display.shape.height * words);
  }

  /**
   * Whether the frame being drawn holds a line that was painted from `recipe`, of which the words before `first` do not
   * matter. If not, the caller is to paint it.
   */
  holds(y: number, first = 0): boolean {
    const { recipe, recipes } = this;
    const start = this.startOf(y);
    let word = recipe.length - 1;
    while (word >= first && recipes[start + word] === recipe[word]) word--;
    if (word < first) return true;
    for (; word >= first; word--) recipes[start + word] = recipe[word];
    return false;
  }

  /** The line is being painted in parts. */
  forgetLine(y: number): void {
    this.recipes[this.startOf(y) + this.recipe.length - 1] = NO_RECIPE;
  }

  /** The pixels have been replaced. */
  forget(): void {
    this.recipes.fill(NO_RECIPE);
  }

  private startOf(y: number): number {
    return (2 * y + this.display.drawingIndex) * this.recipe.length;
  }
}
