import { deflateSync, inflateSync } from "fflate";
import { NEVER } from "../../../cores/clock.ts";
import type { State } from "../../../cores/state.ts";
import { ByteReader, ByteWriter } from "../../../tapes/common/bytes.ts";
import type { NamedBytes } from "../../../tapes/common/tape.ts";
import { TRACK_SIZE } from "../../../tapes/discs/dfs-catalogue.ts";
import { imageOf, layoutOf, MOST_TRACKS, sideOf } from "../../../tapes/discs/dfs-image.ts";
import { CELLS_PER_TRACK, type DiscSurface } from "../../io/disc-drives.ts";
import { formatTrack, sectorsOfTrack } from "./dfs-track.ts";

/** However short its image, a side is formatted this far. */
const FORMATTED_TRACKS = 80;

/** A disc made from an .ssd or .dsd image. The image is never changed: the tracks that are written are saved state. */
export class DfsDisc implements DiscSurface {
  /** The tick of the last write, or NEVER. */
  writtenAt = NEVER;
  private readonly image: Uint8Array;
  private readonly sides: readonly Uint8Array[];
  /** By side and then track, made when the head first comes to them. */
  private tracks: (Uint16Array | undefined)[] = [];
  /** Each track that has been written, deflated once it has been saved, so that checkpoints are small and quick. */
  private readonly written = new Map<number, Uint8Array | undefined>();

  /** Throws an InputError for a file that is no size for a disc. */
  constructor(file: NamedBytes) {
    const layout = layoutOf(file);
    this.image = file.bytes;
    this.sides = Array.from({ length: layout.sides }, (_, side) => sideOf(file.bytes, layout, side));
  }

  read(side: number, track: number, position: number): number {
    return this.cellsOf(side * MOST_TRACKS + track)[position];
  }

  write(side: number, track: number, position: number, cell: number, at: number): void {
    const number = side * MOST_TRACKS + track;
    this.cellsOf(number)[position] = cell;
    this.written.set(number, undefined);
    this.writtenAt = at;
  }

  /** The image as it stands. It grows to hold what is written, and has two sides if the second has been formatted. */
  contents(): Uint8Array {
    if (this.written.size === 0) return this.image;
    const numbers = [...this.written.keys()];
    const hasBack = this.sides.length === 2 || numbers.some((number) => number >= MOST_TRACKS);
    const tracks = Math.max(
      ...this.sides.map(({ length }) => Math.ceil(length / TRACK_SIZE)),
      ...numbers.map((number) => (number % MOST_TRACKS) + 1),
    );
    const sides = Array.from({ length: hasBack ? 2 : 1 }, () => new Uint8Array(tracks * TRACK_SIZE));
    this.sides.forEach((side, index) => sides[index].set(side));
    for (const number of numbers) {
      const side = sides[Math.floor(number / MOST_TRACKS)];
      side.set(sectorsOfTrack(this.cellsOf(number)), (number % MOST_TRACKS) * TRACK_SIZE);
    }
    return imageOf(sides);
  }

  serialise(state: State): void {
    this.writtenAt = state.time("writtenAt", this.writtenAt);
    const saved = state.bytes("written", this.packWritten());
    if (!state.loading) return;
    try {
      this.unpackWritten(saved);
    } catch {
      state.refuse("written");
    }
  }

  private cellsOf(number: number): Uint16Array {
    return (this.tracks[number] ??= this.cellsInImage(Math.floor(number / MOST_TRACKS), number % MOST_TRACKS));
  }

  private cellsInImage(side: number, track: number): Uint16Array {
    const data = this.sides.at(side)?.subarray(track * TRACK_SIZE);
    const isFormatted = data !== undefined && (track < FORMATTED_TRACKS || data.length > 0);
    return isFormatted ? formatTrack(track, data) : new Uint16Array(CELLS_PER_TRACK);
  }

  /** For each track: its number, a length, and its deflated cells. */
  private packWritten(): Uint8Array {
    const packed = new ByteWriter();
    for (const [number, known] of this.written) {
      const deflated = known ?? deflateSync(new Uint8Array(this.cellsOf(number).buffer));
      this.written.set(number, deflated);
      packed.u8(number).u16(deflated.length).bytes(deflated);
    }
    return packed.finish();
  }

  private unpackWritten(packed: Uint8Array): void {
    this.tracks = [];
    this.written.clear();
    for (const reader = new ByteReader(packed); reader.remaining > 0;) {
      const number = reader.u8();
      const deflated = reader.bytes(reader.u16());
      const cells = new Uint16Array(CELLS_PER_TRACK);
      const { length } = inflateSync(deflated, { out: new Uint8Array(cells.buffer) });
      if (number >= 2 * MOST_TRACKS || length !== cells.byteLength) throw new RangeError("no such track");
      this.tracks[number] = cells;
      this.written.set(number, deflated);
    }
  }
}
