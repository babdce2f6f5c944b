import { signal } from "@preact/signals";

export const isDebugging = signal(false);
