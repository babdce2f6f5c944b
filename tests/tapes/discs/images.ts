// Small images, laid out from the formats' descriptions.

const SECTOR = 256;
const text = (name, length, padding) => [...Buffer.from(name.padEnd(length, padding), "latin1")];
const big = (word) => [word >> 8, word & 0xff];

/** Files are written from the start of track 1, whose 21 sectors must hold them all. */
export function d64Of(files) {
  const image = new Uint8Array(683 * SECTOR);
  const header = 357 * SECTOR;
  image.set([18, 1, 0x41], header);
  image.set(text("MY DISC", 16, "\xa0"), header + 0x90);
  let sector = 0;
  files.forEach(({ name, bytes, type = 0x82 }, index) => {
    image.set([type, 1, sector, ...text(name, 16, "\xa0")], header + SECTOR + 32 * index + 2);
    for (let at = 0; at < bytes.length; at += 254, sector++) {
      const part = bytes.subarray(at, at + 254);
      image.set(at + 254 < bytes.length ? [1, sector + 1] : [0, part.length + 1], sector * SECTOR);
      image.set(part, sector * SECTOR + 2);
    }
  });
  return image;
}

export const dragonDosFile = (program) =>
  Uint8Array.of(0x55, 1, 0x24, 1, ...big(program.length), 0x8b, 0x8d, 0xaa, ...program);

/** One file with each sector an extent of its own, back to front, so that it runs on into a second entry. */
export function vdkOf(name, bytes, sides = 1) {
  const track = 18 * sides;
  const sectors = new Uint8Array(40 * track * SECTOR);
  sectors.set([40, track, 255 - 40, 255 - track], 20 * track * SECTOR + 0xfc);
  const count = Math.ceil(bytes.length / SECTOR);
  const extents = Array.from({ length: 11 }, (_, index) => (index < count ? [...big(100 - index), 1] : [0, 0, 0]));
  for (let index = 0; index < count; index++)
    sectors.set(bytes.subarray(index * SECTOR).subarray(0, SECTOR), (100 - index) * SECTOR);
  const entries = [
    [0x80, ...text("GONE", 24, "\0")],
    [0x20, ...text(name, 8, "\0"), ...text("BAS", 3), ...extents.slice(0, 4).flat(), 2],
    [0x01, ...extents.slice(4).flat(), 0, 0, bytes.length % SECTOR],
    [0x89],
  ];
  sectors.set(entries.flat(), (20 * track + 2) * SECTOR);
  return Uint8Array.from(Buffer.concat([Uint8Array.of(0x64, 0x6b, 12, 0, 0x10, 0x10, 0, 0, 40, sides, 0, 0), sectors]));
}

export const rsDosFile = (program) => Uint8Array.of(0xff, ...big(program.length), ...program);

/** One file of two granules, on either side of the directory's track. */
export function dskOf(name, bytes) {
  const image = new Uint8Array(35 * 18 * SECTOR).fill(0xff);
  const [granule, table] = [9 * SECTOR, (17 * 18 + 1) * SECTOR];
  const rest = bytes.length - granule;
  image.set(bytes.subarray(0, granule), 33 * granule);
  image.set(bytes.subarray(granule), 36 * granule);
  image.set([34, 0xc0 + Math.ceil(rest / SECTOR)], table + 33);
  image.set([...text(name, 8), ...text("BAS", 3), 0, 0, 33, ...big(rest % SECTOR || SECTOR)], table + SECTOR);
  return image;
}
