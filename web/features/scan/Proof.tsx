import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Box, type Doubt, SYMBOL } from "../../../tapes/listings/scan/scanned.ts";
import { Button } from "../../ui/Button.tsx";
import { count } from "../../ui/format.ts";
import {
  chooseAlternative,
  currentRow,
  failedRow,
  nextDoubt,
  passLine,
  type ProofRow,
  rows,
  scan,
} from "./proofreading.ts";
import { useAddressOf } from "./use-address.ts";

/** In characters, so that a short line is not blown up to fill the panel. */
const LEAST_WIDTH = 34;
const CONTEXT = 4;

function Strip({
  picture,
  box: [left, top, width, height],
  row,
  isWide,
}: {
  picture: Blob;
  box: Box;
  row: ProofRow;
  isWide: boolean;
}): JSX.Element {
  const shown = width * Math.max(LEAST_WIDTH / (row.printed.text.length + 1), 1) * (isWide ? 1.3 : 1);
  const margin = shown * (isWide ? 0.13 : 0.01);
  return (
    <svg
      class="strip"
      role="img"
      aria-label={`Line ${parseInt(row.text, 10)} as printed`}
      viewBox={`${left - margin / 2} ${top - margin} ${shown + margin} ${height + 2 * margin}`}
    >
      <image href={useAddressOf(picture)} />
      <rect x={left} y={top} width={width} height={height} />
    </svg>
  );
}

function Alternatives({ row, doubt }: { row: ProofRow; doubt: Doubt }): JSX.Element {
  const { at, length, alternatives } = doubt;
  const read = row.text.slice(at, at + length);
  return (
    <li>
      <code>
        {row.text.slice(Math.max(at - CONTEXT, 0), at)}
        <mark>{read || "‸"}</mark>
        {row.text.slice(at + length, at + length + CONTEXT)}
      </code>
      <small>
        {read === SYMBOL ? "is a symbol for you to type" : alternatives.length > 0 ? "may be" : "is unclear"}
      </small>
      {alternatives.map((character) => (
        <Button
          key={character}
          label={character ? `Change to ${character}` : "Take it out"}
          action={() => chooseAlternative(row, doubt, character)}
        >
          {character ? <code>{character}</code> : "nothing"}
        </Button>
      ))}
    </li>
  );
}

export function Proof(): JSX.Element | null {
  const [isWide, setWide] = useState(false);
  // After an error it shows the line that failed, until the cursor is moved to another.
  const [showsFailure, setShowsFailure] = useState(true);
  useEffect(() => () => setShowsFailure(false), [currentRow.value?.line]);
  useEffect(() => setShowsFailure(true), [failedRow.value?.line]);
  if (scan.value === undefined) return null;
  const { pictures } = scan.value;
  const row = (showsFailure ? failedRow.value : undefined) ?? currentRow.value;
  const left = rows.value.filter(({ isDoubtful }) => isDoubtful).length;
  return (
    <section class="proof" aria-label="Proofreading">
      <div class="toolbar small">
        <h2>As printed</h2>
        <small>{left === 0 ? "No doubts left" : count(left, "doubtful line")}</small>
        <Button look="quiet" label="Show more of the page" pressed={isWide} action={() => setWide(!isWide)}>
          More
        </Button>
        <Button look="quiet" disabled={left === 0} action={() => nextDoubt()}>
          Next doubt <kbd>F8</kbd>
        </Button>
      </div>
      <div class="proof-line" tabIndex={0} role="group" aria-label="The printed line">
        {row === undefined && <p class="remark">Put the cursor on a line to see it as it was printed.</p>}
        {row?.printed.pieces.map(({ sheet, box }, at) => {
          const picture = pictures.get(sheet);
          return picture && <Strip key={at} picture={picture} box={box} row={row} isWide={isWide} />;
        })}
        {row?.isDoubtful && (
          <ul>
            {row.doubts.map((doubt) => (
              <Alternatives key={`${doubt.at} ${doubt.length}`} row={row} doubt={doubt} />
            ))}
            {row.printed.warning && (
              <li>
                <small>Check this line: {row.printed.warning}.</small>
              </li>
            )}
            <li>
              <Button icon="tick" action={() => passLine(row)}>
                It is right
              </Button>
            </li>
          </ul>
        )}
      </div>
    </section>
  );
}
