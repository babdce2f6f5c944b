import type { JSX } from "preact";
import { AMSTRAD_ACKNOWLEDGEMENT } from "../../../roms-loader/sockets.ts";

/** The condition on which the Spectrum's ROM may be included. */
export function Acknowledgement(): JSX.Element {
  return <p class="acknowledgement">{AMSTRAD_ACKNOWLEDGEMENT}</p>;
}
