import type { JSX } from "preact";
import type { ProgramChoice } from "../../jobs/types.ts";
import { Button } from "../../ui/Button.tsx";
import { REPAIR_NAMES } from "../../ui/format.ts";
import { reportErrors } from "../../ui/notices.ts";
import { beginLesson } from "../lesson/actions.ts";
import { machine } from "../machines/state.ts";
import { downloadAsTape } from "../tape/actions.ts";
import { TapeButton } from "../tape/TapeButton.tsx";
import { closeProgram, listingOf, openProgramListing, playProgram, repairsOf } from "./actions.ts";
import { PrintedListing } from "./PrintedListing.tsx";

function Variations({ choice }: { choice: ProgramChoice }): JSX.Element {
  const options = [{ id: undefined, description: "The program as it stands." }, ...choice.program.variations];
  return (
    <fieldset class="variations">
      <legend class="rule">Variations</legend>
      {options.map(({ id, description }) => (
        <label key={id}>
          <input
            type="radio"
            name="variation"
            checked={choice.variation === id}
            onChange={() => reportErrors(() => playProgram({ ...choice, variation: id }))}
          />
          <span>{description}</span>
        </label>
      ))}
    </fieldset>
  );
}

/** A program's own page: what it is, how to play, and what can be done with it. */
export function ProgramNotes({ choice }: { choice: ProgramChoice }): JSX.Element {
  const { id, title, description, keys, category, page, notes = [], variations } = choice.program;
  const repairs = repairsOf(choice);
  const getTape = async (format?: string): Promise<void> =>
    downloadAsTape({ text: await listingOf(choice), book: choice.book }, format);
  return (
    <article class="page notes">
      <Button look="quiet" icon="back" action={closeProgram}>
        All programs
      </Button>
      <p class="kicker">{[category, page && `page ${page}`].filter(Boolean).join(" · ") || id}</p>
      <h2>{title}</h2>
      {!notes.some(({ text }) => text.startsWith(description)) && <p>{description}</p>}
      {keys && (
        <div class="inset">
          <h3>Keys</h3>
          <p>{keys}</p>
        </div>
      )}
      <div class="actions">
        <Button look="primary" icon="play" action={() => playProgram(choice)}>
          Run
        </Button>
        <Button action={() => openProgramListing(choice)}>Edit</Button>
        <Button icon="keyboard" action={() => openProgramListing(choice).then(beginLesson)}>
          Type it in
        </Button>
        <TapeButton machine={machine.value} download={getTape} />
      </div>
      {variations.length > 0 && <Variations choice={choice} />}
      {repairs.length > 0 && (
        <>
          <h3 class="rule">Repairs</h3>
          <ul class="rows repairs">
            {repairs.map(({ line, kind, reason }) => (
              <li key={`${line} ${reason}`}>
                <code>{line}</code>
                <p>
                  <em>{REPAIR_NAMES[kind]}.</em> {reason}
                </p>
              </li>
            ))}
          </ul>
        </>
      )}
      {notes.map(({ heading, text }, at) => (
        <section key={at}>
          <h3 class="rule">{heading}</h3>
          <p class="passage">{text}</p>
        </section>
      ))}
      <h3 class="rule">The listing</h3>
      <PrintedListing choice={choice} />
    </article>
  );
}
