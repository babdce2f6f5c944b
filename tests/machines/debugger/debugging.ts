import { Debugger } from "../../../machines/debugger/debugger.ts";
import { Session } from "../../../machines/session/session.ts";
import { restoreSnapshot, takeSnapshot } from "../../../machines/snapshots/snapshot.ts";
import { dialectFor } from "../../../tapes/basic/dialects.ts";
import { switchOn } from "../../support/operator.ts";

const booted = new Map();

/** At its prompt. Each machine is booted once. */
export function atPrompt(config, roms?) {
  const key = JSON.stringify([config, roms && Object.values(roms).map(({ revision }) => revision)]);
  if (!booted.has(key)) {
    const operator = switchOn(config, { output: true, roms });
    operator.run();
    booted.set(key, [takeSnapshot(operator), operator.machine.roms]);
  }
  return restoreSnapshot(...booted.get(key));
}

/** A session in which RUN is about to be typed. */
export function sessionFor(config, listing, roms?) {
  return new Session(atPrompt(config, roms).install(dialectFor(config).tokenise(listing)).enter("RUN"));
}

export function debugging(config, listing, roms?) {
  return new Debugger(sessionFor(config, listing, roms));
}

/** "30 LET A=1". */
export const marked = (place) => place && `${place.line} ${place.text.slice(place.from, place.to)}`;
