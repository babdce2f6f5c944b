import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ProgramChoice } from "../../jobs/types.ts";
import { reportErrors } from "../../ui/notices.ts";
import { playProgram } from "./actions.ts";
import { picturedMachine, pictureOf } from "./pictures.ts";
import { useInView } from "./use-in-view.ts";

/** A program's card. Ours come with a picture from the Spectrum, and any other is taken when it first comes into view. */
export function Card({ choice }: { choice: ProgramChoice }): JSX.Element {
  const { book, program } = choice;
  const card = useRef<HTMLButtonElement>(null);
  const picture = useSignal<string | undefined>(undefined);
  const id = picturedMachine.value;
  const isInView = useInView(card);
  const supplied = book === undefined ? `./cards/${program.id}.png` : undefined;
  const isSupplied = supplied !== undefined && id === "spectrum";
  const shown = isSupplied ? supplied : (picture.value ?? supplied);

  useEffect(() => {
    if (id === undefined || !isInView || isSupplied) return;
    let isWanted = true;
    void pictureOf(choice, id, () => isWanted).then((address) => isWanted && (picture.value = address));
    return () => (isWanted = false);
  }, [book, program, id, isInView]);

  return (
    <li>
      <button
        ref={card}
        type="button"
        class="card"
        data-program={program.id}
        onClick={() => reportErrors(() => playProgram(choice))}
      >
        <span class="picture">{shown && <img src={shown} alt="" loading="lazy" />}</span>
        <strong>{program.title}</strong>
        <small>{program.description}</small>
      </button>
    </li>
  );
}
