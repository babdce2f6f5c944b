// Scales a picture by areas: each pixel is the average of all that it covers. Edges stay sharp, and no row or column
// is doubled or dropped. Browsers' own scaling looks at two pixels at most, which does both.

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The weights of one pixel add up to this, so that red and blue can be summed in one word. */
const WHOLE = 256;
const [RED_AND_BLUE, GREEN, OPAQUE] = [0xff00ff, 0x00ff00, 0xff << 24];

/** The run of source pixels under one scaled pixel, along one axis. */
interface Cover {
  readonly first: number;
  readonly weights: readonly number[];
}

function coversOf(from: number, to: number): Cover[] {
  return Array.from({ length: to }, (_, index) => {
    const start = index * from;
    const [first, end] = [Math.floor(start / to), Math.ceil((start + from) / to)];
    const shareBefore = (pixel: number): number =>
      Math.round((WHOLE * Math.min(Math.max(pixel * to - start, 0), from)) / from);
    const weights = Array.from(
      { length: end - first },
      (_, at) => shareBefore(first + at + 1) - shareBefore(first + at),
    );
    return { first, weights };
  });
}

function blend(pixels: Int32Array, start: number, stride: number, weights: readonly number[]): number {
  if (weights.length === 1) return pixels[start];
  let [redAndBlue, green] = [0, 0];
  for (let at = 0; at < weights.length; at++) {
    const pixel = pixels[start + at * stride];
    redAndBlue = (redAndBlue + Math.imul(pixel & RED_AND_BLUE, weights[at])) | 0;
    green += (pixel & GREEN) * weights[at];
  }
  return OPAQUE | ((redAndBlue >>> 8) & RED_AND_BLUE) | ((green >>> 8) & GREEN);
}

/** Keeps a scaled copy of a moving picture, and works only on the rows that change. */
export class Resampler {
  readonly from: Size;
  readonly to: Size;
  readonly pixels: Int32Array<ArrayBuffer>;
  private readonly columns: Cover[];
  private readonly rows: Cover[];
  private readonly source: Int32Array;
  /** The source's rows, at the new width. */
  private readonly widened: Int32Array;

  constructor(from: Size, to: Size) {
    this.from = from;
    this.to = to;
    this.columns = coversOf(from.width, to.width);
    this.rows = coversOf(from.height, to.height);
    this.source = new Int32Array(from.width * from.height);
    this.widened = new Int32Array(to.width * from.height);
    this.pixels = new Int32Array(to.width * to.height);
  }

  /** Returns the band of scaled rows that has changed, if any has. */
  update(picture: Int32Array): { top: number; height: number } | undefined {
    const changed = Array.from({ length: this.from.height }, (_, row) => this.widenIfChanged(picture, row));
    const rows = this.rows.flatMap(({ first, weights }, row) =>
      weights.some((_, at) => changed[first + at]) ? row : [],
    );
    for (const row of rows) this.blendRow(row);
    return rows.length === 0 ? undefined : { top: rows[0], height: rows[rows.length - 1] - rows[0] + 1 };
  }

  private widenIfChanged(picture: Int32Array, row: number): boolean {
    const { source, widened, columns } = this;
    const [start, end] = [row * this.from.width, (row + 1) * this.from.width];
    let same = start;
    while (same < end && picture[same] === source[same]) same++;
    if (same === end) return false;
    source.set(picture.subarray(start, end), start);
    for (let column = 0, at = row * columns.length; column < columns.length; column++) {
      widened[at++] = blend(source, start + columns[column].first, 1, columns[column].weights);
    }
    return true;
  }

  private blendRow(row: number): void {
    const { pixels, widened } = this;
    const { width } = this.to;
    const { first, weights } = this.rows[row];
    if (weights.length === 1) return pixels.set(widened.subarray(first * width, (first + 1) * width), row * width);
    for (let column = 0; column < width; column++) {
      pixels[row * width + column] = blend(widened, first * width + column, width, weights);
    }
  }
}
