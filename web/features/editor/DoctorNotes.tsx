import type { JSX } from "preact";
import { Button } from "../../ui/Button.tsx";
import { count } from "../../ui/format.ts";
import { front } from "../machines/state.ts";
import { applyFix, applySafeFixes, goTo } from "./actions.ts";
import { basicError, diagnosis, freshDiagnosis, listing } from "./state.ts";

const MOST_SHOWN = 100;

function BytesFree(): JSX.Element | null {
  const free = diagnosis.value?.bytesFree;
  if (free === undefined) return null;
  return (
    <small class={`bytes-free ${free < 0 ? "wrong" : ""}`}>
      {count(Math.abs(free), "byte")} {free < 0 ? "too big" : "free"}
    </small>
  );
}

/** What Run will leave out, join or guess. None of it is wrong, so it is folded away. */
function ReadingNotes(): JSX.Element | null {
  const notes = diagnosis.value?.notes ?? [];
  if (notes.length === 0) return null;
  return (
    <details class="reading">
      <summary>How the text was read ({notes.length})</summary>
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </details>
  );
}

export function DoctorNotes(): JSX.Element | null {
  const error = basicError.value?.line === null ? undefined : basicError.value;
  // Stale notes stay until the new ones come, so that the editor does not jump at every key.
  const notes = diagnosis.value?.findings ?? [];
  const areStale = freshDiagnosis.value === undefined;
  const total = notes.length + Number(error !== undefined);
  if (listing.value.text.trim() === "") return null;
  return (
    <section class="doctor" aria-label="Program Doctor">
      <div class="toolbar small">
        <h2>Program Doctor</h2>
        <small>{diagnosis.value && (total === 0 ? "All is well" : count(total, "note"))}</small>
        <BytesFree />
      </div>
      {notes.filter(({ fix }) => fix?.safe).length > 1 && (
        <Button icon="tick" action={applySafeFixes}>
          Make all the safe fixes
        </Button>
      )}
      <ul class="rows">
        {error && (
          <li class="error">
            <code>{error.line}</code>
            <p>
              The {front.value.name} stopped here: {error.message}
            </p>
          </li>
        )}
        {notes.slice(0, MOST_SHOWN).map((finding, at) => (
          <li key={at} class={finding.severity}>
            <Button look="link" label={`Go to line ${finding.basicLine ?? finding.line}`} action={() => goTo(finding)}>
              {finding.basicLine ?? "↑"}
            </Button>
            <p>
              <span class="visually-hidden">{finding.severity}: </span>
              {finding.message}
            </p>
            {finding.fix && (
              <Button label={`Fix: ${finding.fix.title}`} disabled={areStale} action={() => applyFix(finding)}>
                Fix
              </Button>
            )}
          </li>
        ))}
      </ul>
      <ReadingNotes />
    </section>
  );
}
