import type { SavedState } from "../../cores/state.ts";
import { joinBytes } from "../../tapes/common/bytes.ts";

/** A saved state whose arrays are in pieces, so that it can share with another whatever the two have in common. */
export interface SharedState {
  readonly [name: string]: SharedField;
}
type SharedField = number | boolean | Uint8Array[] | SharedState;

const PIECE_SIZE = 1024;
/** Roughly what the engine spends on each. */
const [FIELD_BYTES, ARRAY_BYTES] = [24, 200];

/** `bytes` is about how much memory it takes beyond `earlier`. */
export function shareState(state: SavedState, earlier: SharedState = {}): { shared: SharedState; bytes: number } {
  let bytes = 0;

  function sharePieces(array: Uint8Array, known: Uint8Array[]): Uint8Array[] {
    const pieces = Array.from({ length: Math.ceil(array.length / PIECE_SIZE) }, (_, index) => {
      const [start, end] = [index * PIECE_SIZE, Math.min((index + 1) * PIECE_SIZE, array.length)];
      if (known[index]?.length === end - start && holdsAt(array, start, known[index])) return known[index];
      bytes += ARRAY_BYTES + end - start;
      return array.slice(start, end);
    });
    if (pieces.length === known.length && pieces.every((piece, index) => piece === known[index])) return known;
    bytes += FIELD_BYTES * pieces.length;
    return pieces;
  }

  function shareField(field: SavedState[string], known: SharedField | undefined): SharedField {
    if (typeof field !== "object") return field;
    if (field instanceof Uint8Array) return sharePieces(field, Array.isArray(known) ? known : []);
    return sharePart(field, typeof known === "object" && !Array.isArray(known) ? known : {});
  }

  function sharePart(part: SavedState, known: SharedState): SharedState {
    const fields = Object.entries(part).map(([name, field]) => [name, shareField(field, known[name])] as const);
    const isKnown = fields.length === Object.keys(known).length && fields.every(([name, one]) => one === known[name]);
    if (isKnown) return known;
    bytes += FIELD_BYTES * fields.length;
    return Object.fromEntries(fields);
  }

  return { shared: sharePart(state, earlier), bytes };
}

export function wholeState(shared: SharedState): SavedState {
  const whole = (field: SharedField): SavedState[string] => {
    if (typeof field !== "object") return field;
    return Array.isArray(field) ? joinBytes(field) : wholeState(field);
  };
  return Object.fromEntries(Object.entries(shared).map(([name, field]) => [name, whole(field)]));
}

function holdsAt(array: Uint8Array, start: number, piece: Uint8Array): boolean {
  for (let at = 0; at < piece.length; at++) if (array[start + at] !== piece[at]) return false;
  return true;
}
