// Between a track's ten sectors, as an image holds them, and its cells, as a head meets them.

import { SECTOR_SIZE, SECTORS_PER_TRACK } from "../../../tapes/discs/dfs-catalogue.ts";
import { DATA_MARK, FmField, GAP, GAP_AFTER_ID, ID_LENGTH, ID_MARK, isDataMark, MARK } from "../../chips/fm-field.ts";
import { CELLS_PER_TRACK } from "../../io/disc-drives.ts";

/** The gaps that Acorn's formatter leaves. */
const GAP_AFTER_INDEX = 16;
const GAP_AFTER_DATA = 21;
const SIZE_CODE = 1;

/** Sectors that `data` does not reach hold zeros. */
export function formatTrack(track: number, data: Uint8Array): Uint16Array {
  const cells = new Uint16Array(CELLS_PER_TRACK).fill(GAP);
  const field = new FmField();
  let position = GAP_AFTER_INDEX;
  const record = (mark: number, body: ArrayLike<number>, length: number, gap: number): void => {
    field.beginWriting(mark, length);
    for (let index = 0; !field.isWritten;) cells[position++] = field.write(field.inBody ? (body[index++] ?? 0) : 0);
    position += gap - 1;
  };
  for (let sector = 0; sector < SECTORS_PER_TRACK; sector++) {
    record(ID_MARK, [track, 0, sector, SIZE_CODE], ID_LENGTH, GAP_AFTER_ID);
    record(DATA_MARK, data.subarray(sector * SECTOR_SIZE), SECTOR_SIZE, GAP_AFTER_DATA);
  }
  return cells;
}

/** All that an image can keep of a track: the data of sectors 0 to 9. */
export function sectorsOfTrack(cells: Uint16Array): Uint8Array {
  const data = new Uint8Array(SECTORS_PER_TRACK * SECTOR_SIZE);
  let sector = SECTORS_PER_TRACK;
  cells.forEach((cell, position) => {
    if (isDataMark(cell) && sector < SECTORS_PER_TRACK) {
      data.set(cells.subarray(position + 1, position + 1 + SECTOR_SIZE), sector * SECTOR_SIZE);
    }
    if (cell & MARK) sector = cell === ID_MARK ? cells[position + 3] : SECTORS_PER_TRACK;
  });
  return data;
}
