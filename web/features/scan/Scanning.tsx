import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../../ui/Button.tsx";
import { reportErrors } from "../../ui/notices.ts";
import { showScanDialog } from "./actions.ts";
import { scanOfListing } from "./state.ts";

const views = signal<typeof import("./views.ts") | undefined>(undefined);

function useViews(areWanted: boolean): typeof views.value {
  useEffect(() => {
    if (areWanted) void reportErrors(async () => (views.value = await import("./views.ts")));
  }, [areWanted]);
  return areWanted ? views.value : undefined;
}

export function ScanButton(): JSX.Element {
  return (
    <Button look="quiet" action={() => showScanDialog()}>
      Scan a page
    </Button>
  );
}

export function ScanDialog(): JSX.Element | null {
  const loaded = useViews(true);
  return loaded ? <loaded.PagesDialog /> : null;
}

/** The print of the line that the cursor is on, for a listing that was scanned. */
export function ProofPanel(): JSX.Element | null {
  const loaded = useViews(scanOfListing.value !== undefined);
  return loaded ? <loaded.Proof /> : null;
}
