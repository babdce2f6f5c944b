import { InputError } from "../common/input-error.ts";

/** A place in a text. Both count from 1. */
export interface Place {
  readonly line: number;
  readonly column: number;
}

/** Something at one place in a listing cannot be stored. */
export class ListingError extends InputError {
  readonly place: Place;
  readonly reason: string;

  constructor(place: Place, reason: string, fileName?: string) {
    super(`${fileName ? `${fileName}: ` : ""}line ${place.line}, column ${place.column}: ${reason}`);
    this.place = place;
    this.reason = reason;
  }
}
