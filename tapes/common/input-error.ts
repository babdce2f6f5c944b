/** The input cannot be used. The message is for the user: it names the file, the place and the remedy. */
export class InputError extends Error {
  override name = "InputError";
}
