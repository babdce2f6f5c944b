import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../../ui/Button.tsx";
import { endRewind, rewindBy } from "./rewind.ts";

export function RewindBar({ most, seconds }: { most: number; seconds: number }): JSX.Element {
  const slider = useRef<HTMLInputElement>(null);
  useEffect(() => slider.current?.focus(), []);
  const when = seconds === 0 ? "Now" : `${seconds.toFixed(1)} s ago`;
  return (
    <div class="controls rewind">
      <input
        ref={slider}
        type="range"
        aria-label="Time"
        aria-valuetext={when}
        min={-most}
        max={0}
        step={0.5}
        value={-seconds}
        onInput={({ currentTarget }) => rewindBy(Math.abs(currentTarget.valueAsNumber))}
      />
      <span aria-hidden="true">{when}</span>
      <Button look="primary" icon="play" action={endRewind}>
        Carry on from here
      </Button>
    </div>
  );
}
