import { hexWord } from "../../cores/disassembly.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { DebugTarget } from "./target.ts";

export interface BankedAddress {
  readonly address: number;
  /** Without one, whatever is paged in there. */
  readonly bank?: string;
}

/** A whole number in decimal, or in hexadecimal as any of these machines' books would write it. */
export function parseNumber(text: string): number | undefined {
  if (/^\d+$/.test(text)) return Number(text);
  const [, prefixed, suffixed] = /^(?:(?:\$|&H?|#|0x)([\da-f]+)|(\d[\da-f]*)h)$/i.exec(text) ?? [];
  return (prefixed ?? suffixed) === undefined ? undefined : parseInt(prefixed ?? suffixed, 16);
}

/** A number or an entry point's name, perhaps after a bank's name and a colon. */
export function parseAddress(written: string | number, { banks, entryPoints }: DebugTarget): BankedAddress {
  const [, bankName, text] = /^(?:([^:]*):)?\s*(.*)$/s.exec(String(written).trim()) ?? [];
  const bank = bankName?.trim().toLowerCase();
  if (bank !== undefined && !banks.includes(bank)) {
    const remedy = banks.length > 0 ? `use ${banks.join(", ")}` : "nothing is paged on this machine";
    throw new InputError(`there is no bank "${bankName}"; ${remedy}`);
  }
  const named = entryPoints.find(({ name }) => name === text.toUpperCase());
  if (named !== undefined) return { address: named.address, bank: bank ?? named.bank };
  const address = parseNumber(text);
  if (address === undefined) {
    const examples = /^[\da-f]{1,4}$/i.test(text)
      ? `0x${text} for hexadecimal`
      : "32768, 0x8000 or a ROM routine's name";
    throw new InputError(`"${text}" is not an address; write ${examples}`);
  }
  if (address > 0xffff) throw new InputError(`${text} is too big for an address; they end at 65535, or $FFFF`);
  return { address, bank };
}

export function formatAddress({ address, bank }: BankedAddress): string {
  return `${bank === undefined ? "" : `${bank}:`}${hexWord(address)}`;
}
