import fc from "fast-check";
import { deflateSync } from "fflate";
import { describe, expect, it } from "vitest";
import { InputError } from "../../tapes/common/input-error.ts";
import { readFragment, writeFragment } from "../../web/jobs/share-link.ts";

const SEEDED = { seed: 1984, numRuns: 100 };
const LISTING = { machine: "bbc", name: "Hello & co", text: '10 PRINT "£"\n' } as const;

describe("a share link", () => {
  it("opens as the first release wrote it", () => {
    expect(readFragment("machine=bbc&name=Hello+%26+co&listing=MzRQCAjy9AtRUDq0WIkLAA")).toEqual(LISTING);
  });

  it("carries any text", () => {
    const carried = (text: string) => readFragment(writeFragment({ ...LISTING, text })).text === text;
    fc.assert(fc.property(fc.string({ unit: "grapheme" }), carried), SEEDED);
  });

  it("is refused wherever it is cut short", () => {
    const fragment = writeFragment({ ...LISTING, text: "10 PRINT 1234567890\n20 GOTO 10\n" });
    for (let length = 0; length < fragment.length - 1; length++) {
      expect(() => readFragment(fragment.slice(0, length))).toThrow(InputError);
    }
  });

  it("is refused if it names no machine of ours, or unpacks to more than any listing", () => {
    expect(() => readFragment(writeFragment(LISTING).replace("bbc", "oric"))).toThrow(InputError);
    const huge = Buffer.from(deflateSync(new Uint8Array(1 << 20).fill(32))).toString("base64url");
    expect(() => readFragment(`machine=bbc&listing=${huge}`)).toThrow(InputError);
  });
});
