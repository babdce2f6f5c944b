import type { ComponentChildren, JSX } from "preact";
import { WHY_NOT_SUPPLIED } from "../../../roms-loader/sockets.ts";
import { nameOf, type Target } from "../../../tapes/common/config.ts";
import { Button } from "../../ui/Button.tsx";
import { showDialog } from "../../ui/dialogs.ts";
import { pickFiles } from "../../ui/files.ts";
import { Sockets } from "./Sockets.tsx";

/** `children` are other ways to go on. */
export function RomsWanted({ target, children }: { target: Target; children: ComponentChildren }): JSX.Element {
  return (
    <div class="placeholder">
      <h2>The {nameOf(target)} needs its ROMs</h2>
      <Sockets target={target} />
      <div class="actions">
        <Button look="primary" icon="open" action={pickFiles}>
          Choose ROM files
        </Button>
        {children}
      </div>
      <p>
        {WHY_NOT_SUPPLIED} Drop the files or a zip here, under any names, and they will be remembered. You can make and
        download tapes for this machine without them. If you own the real machine,{" "}
        <Button look="link" action={() => showDialog("roms")}>
          it can save them to cassette
        </Button>
        .
      </p>
    </div>
  );
}
