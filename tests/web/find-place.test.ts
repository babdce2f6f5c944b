import { expect, test } from "vitest";
import { findExactly, findRoughly } from "../../web/features/debugger/find-place.ts";

const placeOf = (text, part) => ({ line: 10, text, from: text.indexOf(part), to: text.indexOf(part) + part.length });

test.each([
  [" IF a THEN GO TO 20: STOP", "GO TO 20", "if a then goto  20:stop", "goto  20"],
  [" PRINT 1:PRINT 2,3:END", "PRINT 2,3", " P.1: P.2,3 :END", "P.2,3"],
  [" DATA 1,{red},3", "{red}", " dA 1, {$1c},3", "{$1c}"],
  [" PRINT 1: STOP", "STOP", ' PRINT "\\::" : STOP ', 'PRINT "\\::" : STOP'],
])("in%s, %s is found as it was written", (listed, part, written, found) => {
  const place = placeOf(listed, part);
  expect(written.slice(...(findExactly(place, written) ?? findRoughly(place, written)))).toBe(found);
});

test("a line that has been changed is not found exactly", () => {
  expect(findExactly(placeOf(" PRINT 1", "PRINT 1"), " PRINT 2")).toBeUndefined();
});
