import type { JSX } from "preact";
import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import { CONVENTION_DETAILS, conventionsFor } from "../../../tapes/listings/conventions.ts";
import { Button } from "../../ui/Button.tsx";
import { reportErrors } from "../../ui/notices.ts";
import { chooseMachine } from "../machines/actions.ts";
import { allFive, machine } from "../machines/state.ts";
import { changeListing } from "./open-listing.ts";
import { listing, readingOn } from "./state.ts";

/** Which tool's escapes the text is written with. */
export function ConventionChoice(): JSX.Element {
  const conventions = conventionsFor(machine.value);
  return (
    <label class="convention" title="How the text writes graphics and control codes">
      Convention
      <select
        value={readingOn(machine.value).convention ?? ""}
        onChange={({ currentTarget: { value } }) =>
          reportErrors(() => changeListing({ convention: conventions.find((each) => each === value) }))
        }
      >
        <option value="">Automatic</option>
        {conventions.map((convention) => (
          <option key={convention} value={convention}>
            {CONVENTION_DETAILS[convention].title}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A listing can be tried on any machine, but belongs to its own until the user says otherwise. */
export function OtherMachineNote(): JSX.Element | null {
  const { machine: own, text } = listing.value;
  if (own === undefined || own === machine.value || allFive.value || text.trim() === "") return null;
  return (
    <p class="other-machine">
      This listing is for the {MACHINE_NAMES[own]}.{" "}
      <Button look="link" action={() => chooseMachine(own)}>
        Switch to it
      </Button>
      , or{" "}
      <Button look="link" action={() => changeListing({ machine: machine.value })}>
        keep it for the {MACHINE_NAMES[machine.value]}
      </Button>
      .
    </p>
  );
}
