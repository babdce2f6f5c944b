import type { Joystick } from "../../../machines/machine.ts";
import type { PlayerJob } from "../player.ts";
import { type HostKeyMode, meaningOf } from "./host-keys.ts";
import type { InputTargets } from "./targets.ts";

/** Gives players the host's keys, clipboard and gamepads. Its owner decides which events are meant for them. */
export class HostInput {
  private readonly players: InputTargets["all"];

  constructor({ all }: InputTargets) {
    this.players = all;
  }

  /** Prevents the event's default if any machine takes the key. */
  keyDown(event: KeyboardEvent, wanted: HostKeyMode): void {
    // Each machine has other keys in the same places, so only symbols can mean the same to several.
    const mode = this.players.value.length > 1 ? "symbols" : wanted;
    for (const player of this.players.value) {
      const meaning = meaningOf(event, player.spec.keyboard, mode);
      if (meaning === undefined) continue;
      event.preventDefault();
      if ("type" in meaning) player.press(event.code, meaning.type, event.repeat);
      else if (!event.repeat) player.hold(event.code, meaning.hold);
    }
  }

  keyUp({ key, code }: KeyboardEvent): void {
    // While Cmd is down, macOS sends no keyup for any other key.
    if (key === "Meta") this.releaseAll();
    else this.release(code);
  }

  /** `source` names the key or the pointer, to match a release to its press. */
  press(source: string, character: string): void {
    for (const player of this.players.value) player.press(source, character);
  }

  release(source: string): void {
    this.send((worker) => worker.release(source));
  }

  releaseAll(): void {
    this.send((worker) => worker.releaseAll());
  }

  paste({ clipboardData }: ClipboardEvent): void {
    for (const player of this.players.value) player.paste(clipboardData?.getData("text") ?? "");
  }

  moveJoystick(joystick: Joystick): void {
    this.send((worker) => worker.moveJoystick(joystick));
  }

  private send(job: PlayerJob): void {
    for (const player of this.players.peek()) player.send(job);
  }
}
