import { printable } from "../../tapes/common/safe-name.ts";

/** Quick work should not flicker. */
const QUIET_MILLISECONDS = 500;
const CLEAR_LINE = "\r\x1b[K";

/** Shows how far `work` has got, if it is slow and a person is watching. */
export function showProgress<Result>(title: string, work: (onProgress: (fraction: number) => void) => Result): Result {
  const started = performance.now();
  let shown: number | undefined;
  try {
    return work((fraction) => {
      const percent = Math.floor(100 * fraction);
      if (!process.stderr.isTTY || percent === shown || performance.now() - started < QUIET_MILLISECONDS) return;
      shown = percent;
      process.stderr.write(`${CLEAR_LINE}${printable(title)}: ${percent}%`);
    });
  } finally {
    if (shown !== undefined) process.stderr.write(CLEAR_LINE);
  }
}
