import type { JSX } from "preact";
import type { MachineId } from "../../../tapes/common/machine-id.ts";
import { Button } from "../../ui/Button.tsx";
import { chooseTapeFormat } from "./actions.ts";

interface TapeButtonProps {
  machine: MachineId;
  /** With no format, it uses the machine's own. */
  download: (format?: string) => unknown;
  disabled?: boolean;
}

/** One click downloads the usual kind of tape file, and the arrow offers the others. */
export function TapeButton({ machine, download, disabled }: TapeButtonProps): JSX.Element {
  return (
    <span class="split">
      <Button icon="tape" disabled={disabled} action={() => download()}>
        Get tape
      </Button>
      <Button
        look="plain"
        icon="more"
        label="Other tape formats"
        disabled={disabled}
        action={() => chooseTapeFormat(machine, download)}
      />
    </span>
  );
}
