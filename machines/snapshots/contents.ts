import * as v from "valibot";
import type { SavedState } from "../../cores/state.ts";

// The outline of a snapshot file's body. Each part of the machine checks its own state as it is restored.

const BYTES = v.custom<Uint8Array>((value) => value instanceof Uint8Array);
const STATE = v.custom<SavedState>((value) => typeof value === "object" && value !== null);

const TAPE = v.object({
  rate: v.pipe(v.number(), v.finite(), v.gtValue(0)),
  pulses: v.pipe(
    BYTES,
    v.check(({ length }) => length % Uint32Array.BYTES_PER_ELEMENT === 0),
  ),
  stops: v.pipe(v.array(v.pipe(v.number(), v.integer())), v.readonly()),
});

export const CONTENTS = v.object({
  machine: v.string(),
  options: v.record(v.string(), v.string()),
  roms: v.record(v.string(), v.object({ crc32: v.number(), revision: v.optional(v.string()) })),
  state: STATE,
  operator: v.optional(STATE),
  tape: v.optional(v.union([v.object({ hash: v.string() }), TAPE])),
  recording: v.optional(
    v.object({
      tape: v.pipe(
        TAPE,
        v.check(({ pulses }) => pulses.length > 0),
      ),
      lastEdge: v.number(),
    }),
  ),
  media: v.optional(v.record(v.string(), v.object({ name: v.string(), bytes: BYTES }))),
});

export type Contents = v.InferOutput<typeof CONTENTS>;
export type StoredTape = v.InferOutput<typeof TAPE>;
