import { describe, expect, it } from "vitest";
import { resolveSpec } from "../../machines/spec.ts";
import { meaningOf } from "../../web/player/input/host-keys.ts";

function meaning(key: string, code: string, held: string[] = [], mode: "symbols" | "positions" = "symbols") {
  const getModifierState = (name: string) => held.includes(name);
  const [ctrlKey, altKey, metaKey] = ["Control", "Alt", "Meta"].map(getModifierState);
  return meaningOf({ key, code, ctrlKey, altKey, metaKey, getModifierState }, resolveSpec("bbc").keyboard, mode);
}

describe("a host key", () => {
  it("types what is printed on it, wherever it is", () => {
    expect(meaning("@", "Digit2")).toEqual({ type: "@" });
    expect(meaning('"', "Digit2")).toEqual({ type: '"' });
    expect(meaning("@", "KeyQ", ["AltGraph"])).toEqual({ type: "@" });
    expect(meaning("@", "KeyQ", ["Control", "Alt"])).toEqual({ type: "@" });
    expect(meaning("#", "Digit3", ["Alt"])).toEqual({ type: "#" });
    expect(meaning("Dead", "Backquote")).toEqual({ type: "^" });
  });

  it("does the job of an editing key, and works with the machine's CTRL", () => {
    expect(meaning("ArrowUp", "ArrowUp")).toEqual({ type: ["UP"] });
    expect(meaning("Enter", "NumpadEnter")).toEqual({ type: "\n" });
    expect(meaning("g", "KeyG", ["Control"])).toEqual({ type: ["CTRL", "G"] });
  });

  it("is the key in its place, for games", () => {
    expect(meaning("z", "KeyY", [], "positions")).toEqual({ hold: ["Y"] });
    expect(meaning("Shift", "ShiftLeft", [], "positions")).toEqual({ hold: ["SHIFT"] });
    expect(meaning(".", "NumpadDecimal", [], "positions")).toEqual({ type: "." });
  });

  it.each(["symbols", "positions"] as const)("is left to the browser where it must be, by %s", (mode) => {
    expect(meaning("Tab", "Tab", [], mode)).toBeUndefined();
    expect(meaning("v", "KeyV", ["Control"], mode)).toBeUndefined();
    expect(meaning("+", "Equal", ["Control"], mode)).toBeUndefined();
    expect(meaning("i", "KeyI", ["Meta"], mode)).toBeUndefined();
    expect(meaning("CapsLock", "CapsLock", [], mode)).toBeUndefined();
  });
});
