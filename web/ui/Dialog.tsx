import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button.tsx";
import { NoticeList } from "./NoticeList.tsx";

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing it, and not merely removing it, gives the focus back to where it was.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      aria-label={title}
      onCancel={({ target }) => target === element.current && onClose()}
      onMouseDown={({ target }) => target === element.current && onClose()}
    >
      <div class="sheet">
        <div class="toolbar">
          <h2>{title}</h2>
          <Button icon="close" label="Close" action={onClose} />
        </div>
        {children}
      </div>
      <NoticeList />
    </dialog>
  );
}
