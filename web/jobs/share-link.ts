import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { InputError } from "../../tapes/common/input-error.ts";
import { isMachineId, type MachineId } from "../../tapes/common/machine-id.ts";

export interface SharedListing {
  readonly machine: MachineId;
  /** Left out for the family's usual one. */
  readonly model?: string;
  readonly name: string;
  readonly text: string;
  readonly convention?: string;
}

/** Several times the longest listing that any of the machines can hold. */
const MOST_BYTES = 1 << 18;
const LONGEST_NAME = 60;

/** The part of a link after "#", which browsers never send to the host. */
export function writeFragment({ machine, model, name, text, convention }: SharedListing): string {
  const bytes = strToU8(text);
  if (bytes.length > MOST_BYTES) throw new InputError("This listing is too long for a link. Download it instead.");
  const base64 = btoa(strFromU8(deflateSync(bytes, { level: 9 }), true));
  const listing = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URLSearchParams({
    machine,
    ...(model && { model }),
    ...(convention && { convention }),
    name,
    listing,
  }).toString();
}

export function readFragment(fragment: string): SharedListing {
  const fields = new URLSearchParams(fragment);
  const machine = fields.get("machine");
  const text = inflateText(fields.get("listing") ?? "");
  if (text === undefined || !isMachineId(machine)) {
    throw new InputError("This link is damaged: it may have been cut short on its way. Ask for it to be sent again.");
  }
  const model = fields.get("model") ?? undefined;
  const convention = fields.get("convention");
  return {
    machine,
    model,
    ...(convention && { convention }),
    name: fields.get("name")?.slice(0, LONGEST_NAME) || "Shared listing",
    text,
  };
}

function inflateText(base64url: string): string | undefined {
  if (base64url === "" || base64url.length > MOST_BYTES) return undefined;
  try {
    const packed = strToU8(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), true);
    const bytes = inflateSync(packed, { out: new Uint8Array(MOST_BYTES + 1) });
    return bytes.length > MOST_BYTES ? undefined : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
