import type { JSX } from "preact";
import { Button } from "./Button.tsx";
import { dismiss, type Notice, notices } from "./notices.ts";
import { tasks } from "./tasks.ts";

function NoticeView({ notice, close }: { notice: Notice; close: () => void }): JSX.Element {
  return (
    <div class={`notice ${notice.isProblem ? "problem" : ""}`} role={notice.isProblem ? "alert" : undefined}>
      <p>{notice.message}</p>
      <Button icon="close" label="Dismiss" action={close} />
      {notice.offers.length > 0 && (
        <div class="actions">
          {notice.offers.map(({ label, action }) => (
            <Button key={label} action={() => (close(), action())}>
              {label}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

export function NoticeList(): JSX.Element {
  return (
    <aside class="notices" aria-label="Messages" aria-live="polite">
      {notices.value.map((notice) => (
        <NoticeView key={notice} notice={notice} close={() => dismiss(notice)} />
      ))}
      {tasks.value.map(({ label, progress, cancel }) => (
        <div key={cancel} class="notice task">
          <label>
            {label}…
            <progress value={progress} />
          </label>
          <Button action={cancel}>Cancel</Button>
        </div>
      ))}
    </aside>
  );
}
