import { familyOfModel, type MachineOptions, MODEL_NAMES } from "../../tapes/common/config.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { isMachineId, MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";

export const ATTRIBUTES = ["machine", "model", "program", "src", "roms", "keyboard", "autostart"];

/** What an element asks for. */
export interface EmbedRequest {
  /** Without it or a model, the file decides, or else it is the Spectrum. */
  readonly machine?: MachineId;
  readonly options: MachineOptions;
  /** At most one of these three. */
  readonly listing?: string;
  readonly program?: string;
  readonly src?: URL;
  readonly roms?: URL;
  readonly hasKeyboard: boolean;
}

/** Throws an InputError that tells the page's author what to change. */
export function readAttributes(element: HTMLElement): EmbedRequest {
  const [machine, model, program, src, roms] = ["machine", "model", "program", "src", "roms"].map((name) => {
    const value = element.getAttribute(name)?.trim();
    if (value === "") throw new InputError(`${name} is empty`);
    return value;
  });
  const id = machine?.toLowerCase() ?? familyOfModel(model?.toLowerCase() ?? "");
  if (id !== undefined && !isMachineId(id)) {
    throw new InputError(`there is no machine "${machine}"; use ${MACHINE_IDS.join(", ")}`);
  }
  const models = Object.keys(MODEL_NAMES[id ?? "spectrum"]);
  if (model !== undefined && !models.includes(model.toLowerCase())) {
    throw new InputError(`the ${MACHINE_NAMES[id ?? "spectrum"]} has no model "${model}"; use ${models.join(", ")}`);
  }
  const listing = listingIn(element);
  if ([listing, program, src].filter((source) => source !== undefined).length > 1) {
    throw new InputError("it can run only one thing: give it a listing, or program, or src");
  }
  return {
    machine: id,
    options: model === undefined ? {} : { model: model.toLowerCase() },
    listing,
    program: program?.toUpperCase(),
    src: addressIn("src", src),
    roms: addressIn("roms", roms),
    hasKeyboard: element.hasAttribute("keyboard"),
  };
}

function listingIn(element: HTMLElement): string | undefined {
  const script = element.querySelector(':scope > script[type="text/basic" i]');
  if (script === null && hasLostText(element)) {
    throw new InputError(
      'a "<" in its listing was read as HTML; write &lt;, or put the listing in <script type="text/basic">',
    );
  }
  const text = (script ?? element).textContent.replace(/^[ \t]+/gm, "").trim();
  return text === "" ? undefined : text;
}

/** A browser reads `A<B` as the start of a tag, and the BBC's `A<?B` as that of a comment. */
function hasLostText(element: HTMLElement): boolean {
  const isComment = (node: Node): boolean => node instanceof Comment && node.data.startsWith("?");
  return element.querySelector(":not(pre, code)") !== null || [...element.childNodes].some(isComment);
}

function addressIn(attribute: string, address: string | undefined): URL | undefined {
  try {
    return address === undefined ? undefined : new URL(address, document.baseURI);
  } catch {
    throw new InputError(`${attribute}="${address}" is not an address`);
  }
}
