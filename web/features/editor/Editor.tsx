import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { reportErrors } from "../../ui/notices.ts";

/** The editor is most of the page's script, so it is fetched when it is first shown. */
export function Editor(): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    void reportErrors(async () => {
      const { showEditorIn } = await import("./codemirror/editor.ts");
      if (holder.current !== null) showEditorIn(holder.current);
    });
  }, []);
  return <div ref={holder} class="editor" />;
}
