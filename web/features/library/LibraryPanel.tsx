import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../ui/Button.tsx";
import { pickFiles } from "../../ui/files.ts";
import { showCollection } from "./actions.ts";
import { ProgramCards } from "./ProgramCards.tsx";
import { ProgramNotes } from "./ProgramNotes.tsx";
import { chosenProgram, programLists, scrollTop, search, shownBook } from "./state.ts";

export function LibraryPanel(): JSX.Element {
  const list = programLists.value.find(({ book }) => book === shownBook.value) ?? programLists.value.at(0);
  const wanted = search.value.trim().toLowerCase();
  const shown = list?.programs.filter(({ id, title, description, category = "" }) =>
    `${id} ${title} ${description} ${category}`.toLowerCase().includes(wanted),
  );
  const choice = chosenProgram.value;
  const page = useRef<HTMLDivElement>(null);
  const areCardsShown = choice === undefined && list !== undefined;
  useLayoutEffect(() => {
    if (areCardsShown) page.current?.scrollTo({ top: scrollTop.peek() });
  }, [areCardsShown, list?.book]);
  return (
    <>
      {choice && <ProgramNotes choice={choice} />}
      <div
        ref={page}
        class="page library"
        hidden={choice !== undefined}
        onScroll={({ currentTarget }) => areCardsShown && (scrollTop.value = currentTarget.scrollTop)}
      >
        <p>
          <strong>Pick a program and it runs.</strong> Then read it, change it, or type it in as people did. To bring
          your own listings, tapes, photos of pages or a whole book, drop them here or{" "}
          <Button look="link" action={pickFiles}>
            open them
          </Button>
          .
        </p>
        <div class="toolbar">
          {programLists.value.length > 1 && (
            <select
              aria-label="Collection"
              value={list?.book ?? ""}
              onChange={({ currentTarget }) => showCollection(currentTarget.value || undefined)}
            >
              {programLists.value.map(({ book, title }) => (
                <option key={book} value={book ?? ""}>
                  {title}
                </option>
              ))}
            </select>
          )}
          <input
            type="search"
            aria-label="Find a program"
            placeholder="Find a program"
            value={search.value}
            onInput={({ currentTarget }) => (search.value = currentTarget.value)}
          />
        </div>
        {list && shown && <ProgramCards list={list} shown={shown} />}
      </div>
    </>
  );
}
