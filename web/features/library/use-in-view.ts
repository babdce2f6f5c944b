import { type Signal, useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

const watched = new WeakMap<Element, Signal<boolean>>();

/** One observer for all, because it reports them in the order in which they stand on the page. */
const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const isInView = watched.get(target);
    if (isInView !== undefined) isInView.value = isIntersecting;
  }
});

export function useInView(element: RefObject<Element | null>): boolean {
  const isInView = useSignal(false);
  useEffect(() => {
    const target = element.current;
    if (target === null) return;
    watched.set(target, isInView);
    observer.observe(target);
    return () => observer.unobserve(target);
  }, []);
  return isInView.value;
}
