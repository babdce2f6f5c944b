import { signal } from "@preact/signals";
import { Cancelled, isInputError, messageOf } from "../player/errors.ts";

/** A notice that offers something is not crowded out, since it may be the only way back. */
const MOST_NOTICES = 4;
/** Long enough to read a notice, for each of its characters. Problems and offers stay until they are dismissed. */
const READING_MILLISECONDS = { least: 4000, each: 50 };

export interface Offer {
  readonly label: string;
  readonly detail?: string;
  readonly action: () => unknown;
}

export interface Notice {
  readonly message: string;
  readonly isProblem: boolean;
  readonly offers: readonly Offer[];
}

export const notices = signal<readonly Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function showNotice(notice: Notice): void {
  // Two listings of one name each have an Undo of their own.
  const isSame = ({ message, offers }: Notice): boolean =>
    message === notice.message && offers.every(({ action }, at) => action === notice.offers[at]?.action);
  const others = notices.peek().filter((other) => !isSame(other));
  notices.value = [...others, notice].filter(
    ({ offers }, at, all) => offers.length > 0 || at >= all.length - MOST_NOTICES,
  );
}

export function notify(message: string, offers: readonly Offer[] = []): void {
  const notice = { message, isProblem: false, offers };
  showNotice(notice);
  const { least, each } = READING_MILLISECONDS;
  if (offers.length === 0) setTimeout(() => dismiss(notice), least + each * message.length);
}

export function warn(message: string, offers: readonly Offer[] = []): void {
  showNotice({ message, isProblem: true, offers });
}

/** Does something for the user, and tells them if it fails. */
export async function reportErrors(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (problem) {
    showError(problem);
  }
}

export function showError(problem: unknown): void {
  if (problem instanceof Cancelled) return;
  if (isInputError(problem)) return warn(problem.message);
  console.error(problem);
  warn(`Something went wrong: ${messageOf(problem)}`);
}
