import type { JSX } from "preact";
import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import { downloadCollection, removeBook } from "../../actions/programs.ts";
import { machine } from "../../state.ts";
import type { ProgramSummary, Shelf } from "../../workshop/types.ts";
import { Button } from "../Button.tsx";
import { count } from "../format.ts";
import { Card } from "./Card.tsx";

export function ShelfView({ shelf, shown }: { shelf: Shelf; shown: readonly ProgramSummary[] }): JSX.Element {
  const { book, programs, doubts } = shelf;
  const categories = [...new Set(shown.map(({ category }) => category))];
  return (
    <>
      {categories.map((category) => (
        <section key={category}>
          <h2 class="rule">{category ?? shelf.title}</h2>
          <ul class="cards">
            {shown
              .filter((program) => program.category === category)
              .map((program) => (
                <Card key={`${book} ${program.id}`} choice={{ book, program }} />
              ))}
          </ul>
        </section>
      ))}
      {shown.length === 0 && <p class="remark">No program here matches that.</p>}
      <h2 class="rule">The whole collection</h2>
      <p class="remark">
        All {count(programs.length, "program")} for the {MACHINE_NAMES[machine.value]}, to load in an emulator or on the
        real thing.
      </p>
      <div class="actions">
        <Button icon="download" action={() => downloadCollection(book, "zip")}>
          A zip of tapes
        </Button>
        <Button icon="download" action={() => downloadCollection(book, "longTape")}>
          One long tape
        </Button>
        {book !== undefined && (
          <Button look="quiet" icon="remove" action={() => removeBook(book)}>
            Remove this book
          </Button>
        )}
      </div>
      {doubts.length > 0 && (
        <details>
          <summary>{count(doubts.length, "doubt")} in reading this book</summary>
          <ul class="remark">
            {doubts.map((doubt) => (
              <li key={doubt}>{doubt}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
