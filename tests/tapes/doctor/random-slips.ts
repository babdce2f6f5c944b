// Damage that is put in blindly: it knows nothing of BASIC, but for where the strings and remarks are.

const TYPED = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"$%()*+,-./:;<=>'];
const LOOKALIKES = { "0": "O", O: "0", "1": "l", I: "1", "5": "S", S: "5", "8": "B", B: "8" };

/** The indexes of a row's characters that are neither spaces, nor inside a string, an escape or a remark. */
function codeIndexes(row) {
  const code = row.replace(/"[^"]*("|$)|\{[^}]*\}|(?<=REM|^ *\d+ '| ' |^ *\d+ *\*|: *\*).*/gi, (text) =>
    text.replace(/[^"]/g, " "),
  );
  return [...code.matchAll(/\S/g)].map(({ index }) => index);
}

/** One character of code is lost, changed, put in, or swapped with the next. Every character is as likely as any. */
export function randomSlip(rows, pick) {
  const [index, at] = pick(rows.flatMap((row, index) => codeIndexes(row).map((at) => [index, at])));
  const row = rows[index];
  const typed = /[A-Z]/.test(row) ? pick(TYPED) : pick(TYPED).toLowerCase();
  const [before, here, next, after] = [row.slice(0, at), row[at], row[at + 1] ?? "", row.slice(at + 2)];
  const changed = before + pick([next, typed + next, typed + here + next, next + here]) + after;
  const isSame = changed.replaceAll(" ", "") === row.replaceAll(" ", "");
  return isSame ? randomSlip(rows, pick) : { index, rows: rows.with(index, changed) };
}

/** In one line, each character that has a look-alike is as likely as not to be read as it. Two at least are. */
export function misreadLine(rows, pick, shapes = "0O1I") {
  const placesIn = (row) => codeIndexes(row).filter((at) => shapes.includes(row[at]) && at >= row.search(/[^\d ]/));
  const index = pick(rows.flatMap((row, index) => (placesIn(row).length >= 2 ? index : [])));
  if (index === undefined) return undefined;
  const places = placesIn(rows[index]).filter(() => pick([true, false]));
  if (places.length < 2) return misreadLine(rows, pick, shapes);
  const changed = rows[index].replace(/./g, (character, at) =>
    places.includes(at) ? LOOKALIKES[character] : character,
  );
  return { index, rows: rows.with(index, changed) };
}
