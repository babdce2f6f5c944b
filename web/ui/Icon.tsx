import type { JSX } from "preact";

/** Outlines on a grid of 24. */
const PATHS = {
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M8.5 5.5v13M15.5 5.5v13",
  stop: "M6.5 6.5h11v11h-11z",
  rewind: "M12 7v10l-8-5zM20.5 7v10l-8-5z",
  eject: "M12 5.5l6.5 8h-13zM5.5 18h13",
  reset: "M19 12a7 7 0 1 1-2.3-5.2M17.5 3.5v4h-4",
  power: "M12 4v8M7.5 7a7 7 0 1 0 9 0",
  history: "M5 12a7.5 7.5 0 1 0 2.4-5.5M6.5 3.5v4h4M12.5 8.5v4l2.5 1.5",
  sound: "M4.5 9.5v5h3l4.5 4v-13l-4.5 4zM15.5 9a4 4 0 0 1 0 6M18 6.5a7.5 7.5 0 0 1 0 11",
  muted: "M4.5 9.5v5h3l4.5 4v-13l-4.5 4zM16 9.5l5 5M21 9.5l-5 5",
  expand: "M4.5 9.5v-5h5M19.5 9.5v-5h-5M4.5 14.5v5h5M19.5 14.5v5h-5",
  shrink: "M9.5 4.5v5h-5M14.5 4.5v5h5M9.5 19.5v-5h-5M14.5 19.5v-5h5",
  pad: "M7.5 7.5h9a4.8 4.8 0 0 1 0 9.6h-9a4.8 4.8 0 0 1 0-9.6zM8 10.5v3.6M6.2 12.3h3.6M15 13.3h.01M17.3 11.3h.01",
  keyboard: "M3 7h18v11H3zM7 10.5h.01M10.3 10.5h.01M13.7 10.5h.01M17 10.5h.01M8 14.5h8",
  open: "M3.5 18.5v-13h6l2 2.5h7v3M3.5 18.5l3-7.5h15l-3 7.5z",
  camera: "M3.5 8h4L9 5.5h6L16.5 8h4v11h-17zM12 10a3.2 3.2 0 1 0 .01 0",
  chip: "M7 4h10v16H7zM7 8H4M7 12H4M7 16H4M20 8h-3M20 12h-3M20 16h-3M10.5 4a1.5 1.5 0 0 0 3 0",
  share: "M12 15V4M8 7.5l4-4 4 4M7.5 11H5v9h14v-9h-2.5",
  options: "M4 7.5h8M17 7.5h3M4 16.5h3M12 16.5h8M14.5 5a2.5 2.5 0 1 0 .01 0M9.5 14a2.5 2.5 0 1 0 .01 0",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 19.5h14",
  remove: "M5 7h14M9.5 7V4.5h5V7M7 7l.8 12.5h8.4L17 7",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  back: "M19 12H5.5M11 6l-6 6 6 6",
  tape: "M3 6h18v12.5H3zM8.5 9.5a1.7 1.7 0 1 0 .01 0M15.5 9.5a1.7 1.7 0 1 0 .01 0M7 18.5l1-2.5h8l1 2.5",
  disc: "M4.5 4.5h15v15h-15zM12 8.5a2.5 2.5 0 1 0 .01 0M12 15.5v2",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  more: "M7.5 10l4.5 4.5 4.5-4.5",
  plus: "M12 5.5v13M5.5 12h13",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
