import { signal } from "@preact/signals";
import type { FunctionComponent, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { reportErrors } from "./notices.ts";

/** A component whose script is fetched when it is first shown. */
export function lazy(load: () => Promise<FunctionComponent>): FunctionComponent {
  const loaded = signal<FunctionComponent | undefined>(undefined);
  return function Lazy(): JSX.Element | null {
    useEffect(() => void reportErrors(async () => (loaded.value = await load())), []);
    const Component = loaded.value;
    return Component ? <Component /> : null;
  };
}
