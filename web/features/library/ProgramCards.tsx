import type { JSX } from "preact";
import type { ProgramList, ProgramSummary } from "../../jobs/types.ts";
import { Button } from "../../ui/Button.tsx";
import { count } from "../../ui/format.ts";
import { front, machine } from "../machines/state.ts";
import { downloadCollection, removeBook } from "./actions.ts";
import { Card } from "./Card.tsx";

export function ProgramCards({ list, shown }: { list: ProgramList; shown: readonly ProgramSummary[] }): JSX.Element {
  const { book, programs, doubts } = list;
  const categories = [...new Set(shown.map(({ category }) => category))];
  return (
    <>
      {categories.map((category) => (
        <section key={category}>
          <h2 class="rule">{category ?? list.title}</h2>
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
        All {count(programs.length, "program")} for the {front.value.name}, to load in an emulator or on the real thing.
      </p>
      <div class="actions">
        <Button icon="download" action={() => downloadCollection(book, "zip")}>
          A zip of tapes
        </Button>
        <Button icon="download" action={() => downloadCollection(book, "longTape")}>
          One long tape
        </Button>
        {machine.value === "bbc" && (
          <Button icon="download" action={() => downloadCollection(book, "discs")}>
            A disc with a menu
          </Button>
        )}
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
