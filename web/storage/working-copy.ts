import { overwrite } from "./persistence.ts";
import { type Contents, type Kind, newId, type RecordOf } from "./records.ts";

/**
 * The record that this tab is working on, through its successive versions. No other tab can take a version away: if
 * one writes over it, or wrote first, this tab's work goes on under a new id.
 */
export class WorkingCopy<K extends Kind> {
  /** Told when the record gets an id, and whether that is because another tab has the old one. */
  onNewId: ((id: string, isCopy: boolean) => void) | undefined = undefined;
  private readonly kind: K;
  /** The version that this tab last read or wrote. */
  private version: RecordOf[K] | undefined;
  private isOurWork: boolean;
  private writes = Promise.resolve();

  constructor(kind: K, from?: RecordOf[K], isOurWork = false) {
    this.kind = kind;
    this.version = from;
    this.isOurWork = isOurWork;
  }

  get id(): string | undefined {
    return this.version?.id;
  }

  /** Resolves when all that has been saved is written. */
  get settled(): Promise<void> {
    return this.writes;
  }

  save(contents: Contents<RecordOf[K]>): Promise<void> {
    this.isOurWork = true;
    return (this.writes = this.writes.then(() => this.write(contents, this.id)));
  }

  /** Another tab has written over the record with this id, or has removed it. */
  rescue(id: string): Promise<void> {
    return (this.writes = this.writes.then(async () => {
      if (this.isOurWork && this.version?.id === id) await this.write(this.version, undefined);
    }));
  }

  private async write(contents: Contents<RecordOf[K]>, id: string | undefined): Promise<void> {
    const last = this.version;
    const updated = Math.max(Date.now(), (last?.updated ?? 0) + 1);
    const record = { ...contents, id: id ?? newId(), updated } as RecordOf[K];
    if (!(await overwrite(this.kind, record, last?.updated))) return this.write(contents, undefined);
    this.version = record;
    if (id === undefined) this.onNewId?.(record.id, last !== undefined);
  }
}
