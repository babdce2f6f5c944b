import type { SavedState } from "../../cores/state.ts";
import { refuseDamaged } from "./container.ts";
import type { Contents } from "./contents.ts";

/** Turns the contents of one version into those of the next. It changes nothing in place. */
type Upgrade = (contents: Contents) => Contents;

const json = (value: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(value));

/** Version 2 holds all that the operator knows, so that it carries on exactly, and names its parts plainly. */
function fromVersion1(contents: Contents): Contents {
  if (contents.operator === undefined) return contents;
  const { lookout, finger, liveKeys, ...operator } = contents.operator;
  const { stirredAt, glancedAt, ...monitor } = { ...(lookout as SavedState) };
  return {
    ...contents,
    operator: {
      ...operator,
      savingSince: -Infinity,
      monitor: { ...monitor, activeAt: stirredAt, polledAt: glancedAt, lastSeen: 0, lastScreen: json([]) },
      presser: finger,
      liveKeys: {
        holds: holdsOf((liveKeys as SavedState | null)?.held),
        typist: { strokes: json([]), chords: json([]) },
      },
    },
  };
}

/** Version 1 kept only the chords, which are let go as soon as it is restored. */
function holdsOf(held: SavedState[string] | undefined): Uint8Array {
  try {
    const chords: unknown[] = JSON.parse(new TextDecoder().decode(held as Uint8Array));
    return json(chords.map((chord) => ({ source: "", chord, since: -1, released: true })));
  } catch {
    refuseDamaged("its held keys cannot be read");
  }
}

/** The first takes version 1. */
const UPGRADES: readonly Upgrade[] = [fromVersion1];

export const VERSION = UPGRADES.length + 1;

export function upgrade(contents: Contents, version: number): Contents {
  return UPGRADES.slice(version - 1).reduce((older, step) => step(older), contents);
}
