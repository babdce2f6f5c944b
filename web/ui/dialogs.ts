import { computed, signal } from "@preact/signals";
import type { Offer } from "./notices.ts";

export const dialog = signal<"snapshots" | "roms" | "share" | "options" | undefined>(undefined);
export const question = signal<{ readonly title: string; readonly offers: readonly Offer[] } | undefined>(undefined);
export const isDialogOpen = computed(() => dialog.value !== undefined || question.value !== undefined);

export function showDialog(name: typeof dialog.value): void {
  dialog.value = name;
}

export function ask(title: string, offers: readonly Offer[]): void {
  question.value = { title, offers };
}

export function dropQuestion(): void {
  question.value = undefined;
}
