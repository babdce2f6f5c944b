import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Framing } from "../../../tapes/listings/scan/reader.ts";
import type { Box } from "../../../tapes/listings/scan/scanned.ts";
import type { Preview } from "../../jobs/scan-reader.ts";
import { useAddressOf } from "./use-address.ts";

/** A smaller drag, as a share of the page's width, is a slip. */
const SMALLEST_CROP = 0.03;

interface Props {
  preview: Preview;
  framing: Framing;
  onCrop: (crop: Box) => void;
}

/** A page, turned as the user wishes, across which a crop can be dragged. */
export function Cropper({
  preview: { picture, width, height },
  framing: { crop, turns = 0 },
  onCrop,
}: Props): JSX.Element {
  const page = useRef<SVGGElement>(null);
  const start = useRef<{ x: number; y: number }>(undefined);
  const placeOf = ({ clientX, clientY }: PointerEvent): { x: number; y: number } => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(page.current?.getScreenCTM()?.inverse());
    return { x: Math.round(Math.min(Math.max(x, 0), width)), y: Math.round(Math.min(Math.max(y, 0), height)) };
  };
  const drag = (event: PointerEvent): void => {
    if (start.current === undefined) return;
    const [from, to] = [start.current, placeOf(event)];
    const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
    if (Math.min(across, down) > width * SMALLEST_CROP)
      onCrop([Math.min(from.x, to.x), Math.min(from.y, to.y), across, down]);
  };
  const [across, down] = turns % 2 ? [height, width] : [width, height];
  return (
    <svg
      class="scan-preview"
      role="img"
      aria-label="The page"
      viewBox={`${-across / 2} ${-down / 2} ${across} ${down}`}
      onPointerDown={(event) => {
        start.current = placeOf(event);
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onLostPointerCapture={() => (start.current = undefined)}
    >
      <g ref={page} transform={`rotate(${turns * 90}) translate(${-width / 2} ${-height / 2})`}>
        <image href={useAddressOf(picture)} width={width} height={height} preserveAspectRatio="none" />
        {crop && <path d={`M0 0H${width}V${height}H0Z M${crop[0]} ${crop[1]}h${crop[2]}v${crop[3]}h${-crop[2]}Z`} />}
      </g>
    </svg>
  );
}
