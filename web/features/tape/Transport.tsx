import type { JSX } from "preact";
import type { Cassette } from "../../player/protocol.ts";
import { Button } from "../../ui/Button.tsx";
import { clockTime } from "../../ui/format.ts";
import { requestFront } from "../machines/actions.ts";
import { status } from "../machines/state.ts";

/** The deck's keys and its counter. */
export function Transport({ cassette, named }: { cassette: Cassette; named?: boolean }): JSX.Element {
  const { playing, seconds } = status.deck.value;
  return (
    <div class="transport" role="group" aria-label="Cassette deck">
      <Button icon="rewind" label="Rewind the tape" action={() => requestFront((worker) => worker.windTo())} />
      <Button
        icon="play"
        label="Play the tape"
        pressed={playing}
        action={() => requestFront((worker) => worker.playTape(true))}
      />
      <Button icon="stop" label="Stop the tape" action={() => requestFront((worker) => worker.playTape(false))} />
      <Button
        icon="eject"
        label="Eject the tape"
        action={() => requestFront((worker) => worker.insertTape(undefined))}
      />
      {named && <span class="name">{cassette.name}</span>}
      <progress aria-label="Position of the tape" max={cassette.seconds} value={seconds} />
      <span class="counter">
        {clockTime(Math.min(seconds, cassette.seconds))} / {clockTime(cassette.seconds)}
      </span>
    </div>
  );
}
