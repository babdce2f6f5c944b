import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ProgramChoice } from "../../jobs/types.ts";
import { reportErrors } from "../../ui/notices.ts";
import { playProgram } from "./actions.ts";
import { picturedMachine, pictureOf } from "./pictures.ts";
import { useInView } from "./use-in-view.ts";

/** A program's card. Its picture is taken when it first comes into view. */
export function Card({ choice }: { choice: ProgramChoice }): JSX.Element {
  const { book, program } = choice;
  const card = useRef<HTMLButtonElement>(null);
  const picture = useSignal<string | undefined>(undefined);
  const id = picturedMachine.value;
  const isInView = useInView(card);

  useEffect(() => {
    if (id === undefined || !isInView) return;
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
        <span class="picture">{picture.value && <img src={picture.value} alt="" />}</span>
        <strong>{program.title}</strong>
        <small>{program.description}</small>
      </button>
    </li>
  );
}
