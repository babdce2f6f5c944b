import { crc32 } from "../../../tapes/common/crc32.ts";
import { COUNTER } from "./firmware.ts";

/** What a person could see of a machine that runs the test firmware, whatever its state is called inside. */
export function observe({ machine }) {
  const [low, high] = COUNTER[machine.model.id].map((address) => machine.peek(address));
  return {
    cycles: machine.cycles,
    count: low + 0x100 * high,
    frames: machine.display.frames,
    picture: crc32(new Uint8Array(machine.display.rgba.buffer)),
    options: machine.options,
    keys: machine.keys.pressed,
    tape: { length: machine.deck.tape.pulses.length, pulse: machine.deck.pulse, playing: machine.deck.playing },
    recorded: machine.recorder.length,
  };
}
