import type { Machine } from "../../../machines/machine.ts";
import { crc32 } from "../../../tapes/common/crc32.ts";
import type { WrittenDisc } from "../protocol.ts";

/** Follows what one machine writes to the discs that are in it now. */
export class DiscWrites {
  private readonly machine: Machine;
  /** By slot, each disc as it was last seen. */
  private readonly seen = new Map<string, { writtenAt: number | undefined; checksum: number }>();

  constructor(machine: Machine) {
    this.machine = machine;
    for (const { id, kind } of machine.spec.slots) {
      const bytes = kind === "disc" ? machine.contentsOf(id) : undefined;
      if (bytes !== undefined) this.seen.set(id, { writtenAt: machine.lastWriteTo?.(id), checksum: crc32(bytes) });
    }
  }

  get areNew(): boolean {
    return [...this.seen].some(([slot, { writtenAt }]) => this.machine.lastWriteTo?.(slot) !== writtenAt);
  }

  /** Each disc that has changed since the last call. */
  take(): WrittenDisc[] {
    const { machine, seen } = this;
    return [...seen].flatMap(([slot, last]) => {
      const writtenAt = machine.lastWriteTo?.(slot);
      const bytes = writtenAt === last.writtenAt ? undefined : machine.contentsOf(slot);
      if (bytes === undefined) return [];
      const checksum = crc32(bytes);
      seen.set(slot, { writtenAt, checksum });
      return checksum === last.checksum ? [] : { name: machine.media[slot].name, bytes, before: last.checksum };
    });
  }
}
