/** Is told how much of some work is done, from 0 to 1. */
export type Progress = (fraction: number) => void;

/** For a part of the work, which lies between two of its fractions. */
export function partOfWork(progress: Progress, from: number, to: number): Progress {
  return (fraction) => progress(from + (to - from) * fraction);
}
