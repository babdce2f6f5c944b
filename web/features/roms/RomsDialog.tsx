import type { JSX } from "preact";
import { WHY_NOT_SUPPLIED } from "../../../roms-loader/sockets.ts";
import { MACHINE_IDS, MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import { Button } from "../../ui/Button.tsx";
import { pickFiles } from "../../ui/files.ts";
import { Acknowledgement } from "./Acknowledgement.tsx";
import { Sockets } from "./Sockets.tsx";
import { romSets } from "./state.ts";

export function RomsDialog(): JSX.Element {
  return (
    <>
      <p>
        The Spectrum comes with its ROM, and the other four need theirs. {WHY_NOT_SUPPLIED} They are known by their
        contents, so any names will do, loose or in a zip. They never leave this browser.
      </p>
      <div class="actions">
        <Button look="primary" icon="open" action={pickFiles}>
          Choose ROM files
        </Button>
      </div>
      {MACHINE_IDS.map((id) => (
        <section key={id}>
          <h3 class="rule">{MACHINE_NAMES[id]}</h3>
          <Sockets id={id} />
          {romSets.value[id].warnings.map((warning) => (
            <p key={warning} class="remark wrong">
              {warning}
            </p>
          ))}
        </section>
      ))}
      <Acknowledgement />
    </>
  );
}
