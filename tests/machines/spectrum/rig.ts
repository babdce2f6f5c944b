import { createMachine } from "../../../machines/models.ts";
import { PALETTE } from "../../../machines/spectrum/cell-canvas.ts";
import { SPECTRUM_DISPLAY } from "../../../machines/spectrum/video.ts";
import { socketsFor } from "../../../roms-loader/sockets.ts";

/** The first pixel of the paper in the picture. */
const PAPER = 32;

export const spectrumOf = (model, options = {}) => ({ machine: "spectrum", options: { model, ...options } });

/** A Spectrum whose first ROM is `code` and then NOPs. Each ROM ends in its own number. */
export function bareSpectrum(options = {}, code = []) {
  const config = { machine: "spectrum", options };
  const roms = socketsFor(config).map(({ role, size }, socket) => {
    const bytes = new Uint8Array(size).with(-1, socket);
    if (socket === 0) bytes.set(code);
    return [role, { bytes }];
  });
  return createMachine(config, Object.fromEntries(roms));
}

/** Does something on a given T-state, and says how long it took. */
export function at(machine, tick, access) {
  machine.clock.now = tick;
  access();
  return machine.clock.now - tick;
}

export const pixel = (machine, x, y) =>
  PALETTE.indexOf(machine.display.picture[(PAPER + y) * SPECTRUM_DISPLAY.width + PAPER + x]);

export function finishFrame(machine) {
  machine.clock.now += machine.timing.frameTicks - machine.frameTick;
  machine.clock.ringDueAlarms();
}
