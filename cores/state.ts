import * as v from "valibot";

/** A saved part: its fields by name, and its own parts likewise. */
export interface SavedState {
  [name: string]: number | boolean | Uint8Array | SavedState;
}

/** A part lists its state once, in `serialise`, for saving and loading alike. */
export interface Serialisable {
  serialise(state: State): void;
}

/** A saved field is missing or out of range. */
export class StateError extends Error {}

/** Each method takes a field's present value and returns the value that it should have afterwards. */
export class State {
  /** True when fields are being replaced, so that a part can rebuild what it derives from them. */
  readonly loading: boolean;
  private readonly fields: SavedState;
  private readonly path: string;

  private constructor(fields: SavedState, loading: boolean, path: string) {
    this.fields = fields;
    this.loading = loading;
    this.path = path;
  }

  static save(part: Serialisable): SavedState {
    const fields: SavedState = {};
    part.serialise(new State(fields, false, ""));
    return fields;
  }

  /** Throws a StateError partway through if the state is damaged, so load into a part that can be thrown away. */
  static load(part: Serialisable, fields: SavedState): void {
    part.serialise(new State(fields, true, ""));
  }

  u8(name: string, value: number): number {
    return this.integer(name, value, 0, 0xff);
  }

  u16(name: string, value: number): number {
    return this.integer(name, value, 0, 0xffff);
  }

  /** A whole number from `least` to `most`. */
  integer(name: string, value: number, least = Number.MIN_SAFE_INTEGER, most = Number.MAX_SAFE_INTEGER): number {
    const found = this.exchange(name, value);
    if (typeof found !== "number" || !Number.isInteger(found) || found < least || found > most) this.refuse(name);
    // A small integer that arrives as a double would slow every later use of its field.
    return found === (found | 0) ? found | 0 : found;
  }

  /** A moment on the clock, which may be NEVER. */
  time(name: string, value: number): number {
    const found = this.exchange(name, value);
    if (typeof found !== "number" || Number.isNaN(found)) this.refuse(name);
    return found;
  }

  bool(name: string, value: boolean): boolean {
    const found = this.exchange(name, value);
    if (typeof found !== "boolean") this.refuse(name);
    return found;
  }

  /** An array of fixed length, loaded in place. */
  array(name: string, values: ArrayBufferView): void {
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    const found = this.bytes(name, bytes);
    if (found.length !== bytes.length) this.refuse(name);
    if (this.loading) bytes.set(found);
  }

  /** Bytes whose length varies. */
  bytes(name: string, value: Uint8Array): Uint8Array {
    const found = this.exchange(name, this.loading ? value : value.slice());
    if (!(found instanceof Uint8Array)) this.refuse(name);
    return this.loading ? found.slice() : value;
  }

  /** A list of plain data, kept as JSON. Each item must pass a schema, or a test. */
  list<Item>(name: string, items: Item[], check: v.GenericSchema<Item> | ((value: unknown) => value is Item)): Item[] {
    const bytes = this.bytes(name, new TextEncoder().encode(JSON.stringify(items)));
    if (!this.loading) return items;
    let found: unknown;
    try {
      found = JSON.parse(new TextDecoder().decode(bytes));
    } catch {
      this.refuse(name);
    }
    const item = typeof check === "function" ? v.custom<Item>(check) : check;
    return v.is(v.array(item), found) ? found : this.refuse(name);
  }

  part(name: string, part: Serialisable): void {
    const found = this.exchange(name, {});
    if (typeof found !== "object" || found === null || found instanceof Uint8Array) this.refuse(name);
    part.serialise(new State(found, this.loading, `${this.path}${name}.`));
  }

  /** A part that saved state may lack, in which case it stays as it is. */
  optionalPart(name: string, part: Serialisable | undefined): void {
    if (part !== undefined && (!this.loading || name in this.fields)) this.part(name, part);
  }

  /** Rejects a field whose value makes no sense. */
  refuse(name: string): never {
    throw new StateError(`${this.path}${name} is missing or out of range`);
  }

  private exchange(name: string, value: SavedState[string]): SavedState[string] | undefined {
    if (!this.loading) this.fields[name] = value;
    return this.fields[name];
  }
}
