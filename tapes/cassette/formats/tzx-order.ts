import { ByteReader, textOf } from "../../common/bytes.ts";
import { InputError } from "../../common/input-error.ts";
import { LIMITS } from "../../common/limits.ts";
import { printable } from "../../common/safe-name.ts";
import type { Reporter } from "./format.ts";
import { BLOCK, isStop, type TzxBlock } from "./tzx-blocks.ts";

/** Follows the loops, jumps and calls, and gives the indices of the blocks in the order in which they play. */
export function playingOrder(blocks: readonly TzxBlock[], reporter: Reporter): number[] {
  const order: number[] = [];
  const loops: { first: number; turnsLeft: number }[] = [];
  const calls: { from: number; offsets: ByteReader }[] = [];
  /** For each jump that was taken outside any loop or call, how many stops had been passed by then. */
  const jumps = new Map<number, number>();
  let stops = 0;
  let bytesPlayed = 0;

  const nextCall = (index: number): number => {
    const call = calls.at(-1);
    if (call === undefined) return index + 1;
    if (call.offsets.remaining >= 2) return call.from + call.offsets.i16();
    calls.pop();
    return call.from + 1;
  };

  const after = (index: number): number => {
    const { id, fixed, items } = blocks[index];
    const loop = loops.at(-1);
    switch (id) {
      case BLOCK.jump:
        if (loop === undefined && calls.length === 0) {
          if (jumps.get(index) === stops) refuseEndless(index);
          // A tape that stops on each time round is meant to be wound back, and once round is all of it.
          if (jumps.has(index)) return blocks.length;
          jumps.set(index, stops);
        }
        return index + new ByteReader(fixed).i16();
      case BLOCK.loopStart:
        loops.push({ first: index + 1, turnsLeft: new ByteReader(fixed).u16() });
        break;
      case BLOCK.loopEnd:
        if (loop !== undefined && --loop.turnsLeft > 0) return loop.first;
        loops.pop();
        break;
      case BLOCK.call:
        calls.push({ from: index, offsets: new ByteReader(items) });
        return nextCall(index);
      case BLOCK.return:
        return nextCall(index);
      case BLOCK.select:
        return index + choose(items, reporter);
    }
    return index + 1;
  };

  for (let index = 0; index < blocks.length;) {
    order.push(index);
    bytesPlayed += blocks[index].items.length;
    if (order.length > LIMITS.blocksPlayed || bytesPlayed > LIMITS.fileBytes) refuseEndless(index);
    if (isStop(blocks[index])) stops++;
    const next = after(index);
    if (next >= 0 && next <= blocks.length) {
      index = next;
    } else {
      reporter.warn(`block ${++index} leads to a block that is not there, and was skipped`);
    }
  }
  return order;
}

function refuseEndless(index: number): never {
  throw new InputError(`the tape loops for ever, or as good as, at block ${index + 1}; try another copy`);
}

/** A menu of places on the tape. Its 48K version is taken if it has one, and otherwise the tape plays on. */
function choose(menu: Uint8Array, reporter: Reporter): number {
  const reader = new ByteReader(menu, 1);
  const choices: { offset: number; title: string }[] = [];
  while (reader.remaining >= 3 && choices.length < menu[0]) {
    choices.push({ offset: reader.i16(), title: printable(textOf(reader.upTo(reader.u8()))).trim() });
  }
  const choice = choices.find(({ offset, title }) => offset > 0 && /48\s*K/i.test(title));
  const titles = choices.map(({ title }) => `"${title}"`).join(", ");
  reporter.warn(`the tape offers ${titles}; ${choice ? `"${choice.title}" was taken` : "its parts will play in turn"}`);
  return choice?.offset ?? 1;
}
