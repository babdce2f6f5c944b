// Counts spaces. The recogniser only says that there is a gap; a printer's fixed pitch says how wide.
import { sum } from "./numbers.ts";
import { type Glyph, likeliest } from "./recogniser.ts";

/** How well characters fall on a grid, from 0 to 1, and where the grid lies, in parts of the pitch. */
function gridOf(places: readonly number[], pitch: number): { fit: number; phase: number } {
  const angles = places.map((x) => (2 * Math.PI * x) / pitch);
  const [cos, sin] = [sum(angles.map(Math.cos)), sum(angles.map(Math.sin))];
  return { fit: Math.hypot(cos, sin) / places.length, phase: Math.atan2(sin, cos) / (2 * Math.PI) };
}

function bestPitch(rows: readonly (readonly number[])[], about: number, range: number): { pitch: number; fit: number } {
  const count = rows.flat().length;
  return Array.from({ length: 41 }, (_, step) => about * (1 + (range * (step - 20)) / 20))
    .map((pitch) => ({ pitch, fit: sum(rows.map((places) => gridOf(places, pitch).fit * places.length)) / count }))
    .reduce((a, b) => (b.fit > a.fit ? b : a));
}

const placesOf = (glyphs: readonly Glyph[]): number[] => glyphs.filter(likeliest).map(({ x }) => x);

/** Whether an I or a bracket takes less room than other capitals do. */
function isProportional(rows: readonly (readonly Glyph[])[]): boolean {
  const roomOf = (kind: RegExp): number[] =>
    rows.flatMap((row) =>
      row.filter(likeliest).flatMap((glyph, at, glyphs) => {
        const next = glyphs.at(at + 1);
        const isInside = at > 0 && next !== undefined && !glyph.followsSpace && !next.followsSpace;
        return isInside && kind.test(likeliest(glyph)) ? next.x - glyphs[at - 1].x : [];
      }),
    );
  const [narrow, wide] = [roomOf(/[I(),]/), roomOf(/[A-HK-Z]/)];
  return narrow.length > 2 && sum(narrow) / narrow.length < (0.84 * sum(wide)) / wide.length;
}

/** Undefined for typeset print. */
export function fixedPitch(rows: readonly (readonly Glyph[])[], about: number): number | undefined {
  const { pitch, fit } = bestPitch(
    rows.map((row) => placesOf(row).slice(0, 24)),
    about,
    0.06,
  );
  return fit > 0.58 && !isProportional(rows) ? pitch : undefined;
}

/** How many places a row takes, from its first character to its last. */
export function cellsAcross(glyphs: readonly Glyph[], about: number): number {
  const places = placesOf(glyphs);
  const pitch = places.length > 14 ? bestPitch([places], about, 0.06).pitch : about;
  return Math.round((places[places.length - 1] - places[0]) / pitch) + 1;
}

/** The spaces before each of a row's chosen glyphs. */
export function countSpaces(glyphs: readonly Glyph[], fixed: number | undefined): number[] {
  if (fixed === undefined) return glyphs.map(({ followsSpace }, at) => Number(at > 0 && followsSpace));
  const places = glyphs.map(({ x }) => x);
  // In a photograph the pitch changes down the page.
  const pitch = places.length > 14 ? bestPitch([places], fixed, 0.025).pitch : fixed;
  const cells = places.map((x, at) => {
    const { phase } = gridOf(places.slice(Math.max(at - 6, 0), at + 7), pitch);
    return (Math.round(x / pitch - phase) + phase) * pitch;
  });
  return glyphs.map(({ followsSpace, x }, at) => {
    if (at === 0) return 0;
    const spaces = Math.round((cells[at] - cells[at - 1]) / pitch) - 1;
    const measured = (x - places[at - 1]) / pitch - 1;
    if (followsSpace) return Math.max(spaces, measured > 0.35 ? 1 : 0);
    return measured > 0.75 ? Math.max(spaces, 1) : 0;
  });
}
