import type { JSX } from "preact";
import { records } from "../../storage/persistence.ts";
import { Button } from "../../ui/Button.tsx";
import { download } from "../../ui/files.ts";
import { chooseListing, deleteListing, newListing } from "./actions.ts";
import { changeListing } from "./open-listing.ts";
import { listing } from "./state.ts";

export function ListingHeading(): JSX.Element {
  const { id, name, text } = listing.value;
  const kept = records.value.listings.length;
  return (
    <div class="toolbar heading">
      <input
        class="title"
        aria-label="Name of the listing"
        value={name}
        spellcheck={false}
        onInput={({ currentTarget }) => changeListing({ name: currentTarget.value })}
      />
      <Button look="quiet" label={`Your listings (${kept})`} disabled={kept === 0} action={chooseListing}>
        Your listings
      </Button>
      <Button icon="plus" label="New listing" action={newListing} />
      <Button
        icon="download"
        label="Download as text"
        disabled={text === ""}
        action={() => download(`${name}.bas`, text)}
      />
      <Button icon="remove" label="Delete this listing" disabled={id === undefined} action={deleteListing} />
    </div>
  );
}
