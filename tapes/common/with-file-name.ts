import { InputError } from "./input-error.ts";
import { printable } from "./safe-name.ts";

/** Does some work on a file, and puts the file's name before the message of any InputError. */
export function withFileName<Result>(name: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${printable(name)}: ${error.message}`) : error;
  }
}
