import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { textOf } from "../../tapes/common/bytes.ts";
import type { MachineOptions } from "../machine.ts";
import { needs64KMode } from "./loading.ts";

// The CoCo's tokens are the Dragon's in another order, so most statements make sense in only one of the two.
const COCO_SIGNS = [
  // GOTO and GOSUB, "=" after a name, and THEN.
  /\x81[\xa5\xa6]/,
  /[A-Z\d$)]\xb3/,
  /^\x85.*[A-Z\d$)"]\xa7/,
  // CLS, which is the Dragon's SET, and the graphics statements, which are its operators.
  /^\x9e\d?$/,
  /^[\xbb-\xc9]/,
];
const DRAGON_SIGNS = [/\x81[\xbc\xbd]/, /[A-Z\d$)]\xcb/, /^\x85.*[A-Z\d$)"]\xbf/, /^\xa0\d?$/, /^[\xa6-\xb4]/];

/** The model that a tape needs. Any that can run on the Dragon 32 does. */
export function chooseModel(files: readonly TapeFile[]): { options: MachineOptions; note: string } {
  if (tokensOf(files) === "coco") {
    return { options: { model: "coco" }, note: "This program is in the CoCo's BASIC, so it runs on the CoCo 2." };
  }
  if (files.length > 0 && needs64KMode(files[0])) {
    return { options: { model: "64" }, note: "This program needs more than 32K, so it runs on the Dragon 64." };
  }
  return { options: {}, note: "" };
}

/** Whose BASIC some files are in, if that shows. */
export function tokensOf(files: readonly TapeFile[]): "coco" | "dragon" | undefined {
  const statements = files.filter(({ kind }) => kind === "basic").flatMap(statementsIn);
  const count = (signs: RegExp[]): number => statements.filter((text) => signs.some((sign) => sign.test(text))).length;
  const [coco, dragon] = [count(COCO_SIGNS), count(DRAGON_SIGNS)];
  if (coco > 2 * dragon) return "coco";
  return dragon > 2 * coco ? "dragon" : undefined;
}

/** As they are stored, without spaces, remarks, DATA, functions' tokens or the insides of strings. */
function statementsIn({ data }: TapeFile): string[] {
  const lines = Array.from(textOf(data).matchAll(/(?!\0\0).{4}([^\0]*)\0/gsy), ([, body]) => body);
  return lines.flatMap((line) =>
    line
      .replace(/"[^"]*"?/g, '"')
      .replace(/\xff./gs, "F")
      .replace(/[\x82\x83].*|\x86[^:]*| /gs, "")
      .split(":"),
  );
}
