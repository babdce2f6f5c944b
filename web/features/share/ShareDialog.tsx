import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { missingRoms } from "../../../roms-loader/choose.ts";
import { Button } from "../../ui/Button.tsx";
import { copyField } from "../../ui/files.ts";
import { reportErrors } from "../../ui/notices.ts";
import { listing } from "../editor/state.ts";
import { chosenProgram } from "../library/state.ts";
import { front, isOn, status } from "../machines/state.ts";
import { suppliedRoms } from "../roms/state.ts";
import { frontModel, linkToListing, linkToProgram, pageAddress, savePicture } from "./actions.ts";
import { embedSnippet } from "./snippet.ts";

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

function Snippet({ label, program, text }: { label: string; program?: string; text?: string }): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const needsRoms = missingRoms(suppliedRoms.value, front.value.config.value).length > 0;
  const attributes = { ...frontModel(), ...(program && { program }), ...(needsRoms && { roms: "roms.zip" }) };
  return (
    <>
      <p class="remark">Or put it, running, in a page of your own:</p>
      <textarea
        ref={field}
        readOnly
        rows={3}
        aria-label={label}
        value={embedSnippet(pageAddress(), attributes, text)}
      />
      {needsRoms && (
        <p class="remark">The {front.value.name} needs its ROMs there too: put them beside your page as roms.zip.</p>
      )}
      <div class="actions">
        <Button label={`Copy HTML: ${label}`} action={() => copyField(field.current)}>
          Copy HTML
        </Button>
      </div>
    </>
  );
}

function ListingLink(): JSX.Element {
  const address = useSignal("");
  useEffect(() => void reportErrors(async () => (address.value = await linkToListing())), []);
  return (
    <>
      <p>
        This link opens “{listing.value.name}” and runs it on the {front.value.name}. The listing travels inside the
        link, and is sent to no server.
      </p>
      <Link label="Link to the listing" address={address.value} />
      <Snippet label="HTML to embed the listing" text={listing.value.text} />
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
          <Snippet label="HTML to embed the program" program={choice.program.id} />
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
