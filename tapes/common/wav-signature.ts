import { hasText } from "./bytes.ts";

export function isWav(bytes: Uint8Array): boolean {
  return (hasText(bytes, "RIFF") || hasText(bytes, "RF64")) && hasText(bytes, "WAVE", 8);
}
