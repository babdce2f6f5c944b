import { computed, effect, signal, untracked } from "@preact/signals";
import * as v from "valibot";
import type { Doubt } from "../../../tapes/listings/scan/scanned.ts";
import { type KeptLine, type KeptScan, unpackScan } from "../../jobs/scan-archive.ts";
import { notify, reportErrors } from "../../ui/notices.ts";
import { goTo } from "../editor/actions.ts";
import { changeListing } from "../editor/open-listing.ts";
import { basicError, cursorLine, cursorRequest, doubtfulPlaces, freshDiagnosis, listing } from "../editor/state.ts";
import { matchRows, remainingDoubts } from "./matching.ts";
import { scanOfListing } from "./state.ts";

/** A row of the editor, with the printed line that it came from. */
export interface ProofRow {
  /** From 1. */
  readonly line: number;
  readonly text: string;
  /** Among the printed lines. */
  readonly index: number;
  readonly printed: KeptLine;
  readonly doubts: readonly Doubt[];
  readonly isDoubtful: boolean;
}

/** A listing's `proofread`: the printed line last looked at, and those that the user has passed. */
const PROGRESS = v.fallback(
  v.pipe(v.string(), v.parseJson(), v.object({ place: v.number(), passed: v.array(v.number()) })),
  { place: 0, passed: [] },
);

export const scan = signal<KeptScan | undefined>(undefined);
const text = computed(() => listing.value.text);
const opening = computed(() => listing.value.opening);
const progress = computed(() => v.parse(PROGRESS, listing.value.proofread));
const matches = computed(() => matchRows(text.value.split("\n"), scan.value?.lines.map((line) => line.text) ?? []));

export const rows = computed(() =>
  text.value.split("\n").flatMap((row, at): ProofRow | [] => {
    const index = matches.value[at];
    const printed = scan.value?.lines[index];
    if (printed === undefined) return [];
    const isPassed = progress.value.passed.includes(index);
    const doubts = isPassed ? [] : remainingDoubts(row, printed.text, printed.doubts);
    const isWarned = !isPassed && printed.warning !== undefined && row === printed.text;
    return { line: at + 1, text: row, index, printed, doubts, isDoubtful: doubts.length > 0 || isWarned };
  }),
);
export const currentRow = computed(() => rows.value.find(({ line }) => line === cursorLine.value));

function noteProgress(change: Partial<typeof progress.value>): Promise<void> {
  return changeListing({ proofread: JSON.stringify({ ...progress.peek(), ...change }) });
}

/** Its first doubt is selected, so that typing replaces it. */
function visit({ line, doubts }: ProofRow): void {
  const { at = 0, length = 0 } = doubts.at(0) ?? {};
  cursorRequest.value = { line, column: at + 1, length };
}

export function nextDoubt(direction: 1 | -1 = 1): void {
  const doubtful = rows.value.filter(({ isDoubtful }) => isDoubtful);
  if (direction < 0) doubtful.reverse();
  const next = doubtful.find(({ line }) => (line - cursorLine.value) * direction > 0) ?? doubtful.at(0);
  if (next === undefined) notify("No doubtful lines are left.");
  else visit(next);
}

export async function passLine({ index }: ProofRow): Promise<void> {
  const saving = noteProgress({ passed: [...progress.value.passed, index] });
  nextDoubt();
  await saving;
}

export async function chooseAlternative(
  { line, text: old }: ProofRow,
  { at, length }: Doubt,
  character: string,
): Promise<void> {
  const saving = changeListing({
    text: text.value
      .split("\n")
      .with(line - 1, old.slice(0, at) + character + old.slice(at + length))
      .join("\n"),
  });
  goTo({ line, column: at + character.length + 1 });
  await saving;
}

/** Follows the open listing for as long as the page is open. */
export function startProofreading(): void {
  let shown: symbol | undefined;
  effect(() => {
    const record = scanOfListing.value;
    scan.value = undefined;
    if (record !== undefined) void reportErrors(() => (scan.value = unpackScan(record.bytes)));
  });
  effect(() => {
    // The Doctor's notes take room from the editor, and could push the line out of sight.
    if (scan.value === undefined || shown === opening.value || freshDiagnosis.value === undefined) return;
    shown = opening.value;
    untracked(() => {
      const isNew = listing.value.proofread === undefined;
      const row = rows.value.find(({ index, isDoubtful }) => (isNew ? isDoubtful : index === progress.value.place));
      if (row !== undefined) visit(row);
    });
  });
  effect(() => {
    doubtfulPlaces.value = rows.value.flatMap(({ line, text: row, doubts, isDoubtful }) => {
      const places = doubts.length > 0 || !isDoubtful ? doubts : [{ at: 0, length: row.search(/\D|$/) }];
      return places.map(({ at, length }) => ({
        line,
        column: Math.min(at, row.length - 1) + 1,
        length: Math.max(length, 1),
      }));
    });
  });
  const place = computed(() => currentRow.value?.index);
  effect(() => {
    const index = place.value;
    // The cursor is on the first row for a moment when a listing is opened.
    if (shown !== opening.peek()) return undefined;
    const timer = setTimeout(
      () => index === undefined || index === progress.value.place || reportErrors(() => noteProgress({ place: index })),
      300,
    );
    return () => clearTimeout(timer);
  });
  addEventListener("keydown", (event) => {
    if (
      event.key !== "F8" ||
      scan.value === undefined ||
      !event.composedPath().some((each) => each instanceof Element && each.matches(".listing-panel"))
    )
      return;
    event.preventDefault();
    nextDoubt(event.shiftKey ? -1 : 1);
  });
}

/** The row at which BASIC stopped with an error. */
export const failedRow = computed(() => rows.value.find((row) => parseInt(row.text, 10) === basicError.value?.line));
