import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import { Button } from "../../ui/Button.tsx";
import { copyField } from "../../ui/files.ts";
import { reportErrors } from "../../ui/notices.ts";
import { listing } from "../editor/state.ts";
import { chosenProgram } from "../library/state.ts";
import { isOn, machine, status } from "../machines/state.ts";
import { linkToListing, linkToProgram, savePicture } from "./actions.ts";

function Link({ label, address }: { label: string; address: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  return (
    <div class="toolbar">
      <input ref={field} readOnly aria-label={label} value={address} />
      <Button label={`Copy link: ${label}`} disabled={address === ""} action={() => copyField(field.current)}>
        Copy link
      </Button>
    </div>
  );
}

function ListingLink(): JSX.Element {
  const address = useSignal("");
  useEffect(() => void reportErrors(async () => (address.value = await linkToListing())), []);
  return (
    <>
      <p>
        This link opens “{listing.value.name}” and runs it on the {MACHINE_NAMES[machine.value]}. The listing travels
        inside the link, and is sent to no server.
      </p>
      <Link label="Link to the listing" address={address.value} />
    </>
  );
}

export function ShareDialog(): JSX.Element {
  const text = useRef<HTMLTextAreaElement>(null);
  const choice = chosenProgram.value;
  return (
    <>
      {choice !== undefined && choice.book === undefined && (
        <>
          <h3 class="rule">{choice.program.title}</h3>
          <Link label="Link to the program" address={linkToProgram(choice)} />
        </>
      )}
      <h3 class="rule">Your listing</h3>
      {listing.value.text.trim() === "" ? (
        <p class="remark">Write something under Listing, or pull it from the machine, and a link to it will be here.</p>
      ) : (
        <ListingLink />
      )}
      <h3 class="rule">The screen</h3>
      <textarea
        ref={text}
        readOnly
        rows={7}
        aria-label="The screen as text"
        value={status.screen.value.join("\n").replace(/^\n+|\n+$/g, "")}
      />
      <div class="actions">
        <Button disabled={!isOn.value} action={() => copyField(text.current)}>
          Copy as text
        </Button>
        <Button icon="download" disabled={!isOn.value} action={savePicture}>
          Save as a picture
        </Button>
      </div>
    </>
  );
}
