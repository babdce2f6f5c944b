import type { JSX } from "preact";
import { WHY_NOT_SUPPLIED } from "../../../roms-loader/sockets.ts";
import { nameOf, type Target } from "../../../tapes/common/config.ts";
import { Button } from "../../ui/Button.tsx";
import { pickFiles } from "../../ui/files.ts";
import { Sockets } from "./Sockets.tsx";

export function RomsWanted({ target }: { target: Target }): JSX.Element {
  return (
    <div class="placeholder">
      <h2>The {nameOf(target)} needs its ROMs</h2>
      <Sockets target={target} />
      <Button look="primary" icon="open" action={pickFiles}>
        Choose ROM files
      </Button>
      <p>
        {WHY_NOT_SUPPLIED} Drop the files or a zip here, under any names, and they will be remembered. You can make and
        download tapes for this machine without them.
      </p>
    </div>
  );
}
