/** Reports an element's size in device pixels, whenever that changes. */
export function observePixelSize(element: Element, report: (width: number, height: number) => void): ResizeObserver {
  const canTell = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
  const observer = new ResizeObserver(([{ devicePixelContentBoxSize, contentRect }]) => {
    const [width, height] = [contentRect.width * devicePixelRatio, contentRect.height * devicePixelRatio];
    // Safari does not say how it rounded the element, and a browser that imitates a phone counts its own pixels.
    const rounded = canTell ? devicePixelContentBoxSize[0] : undefined;
    if (rounded !== undefined && Math.abs(rounded.inlineSize - width) <= 1)
      report(rounded.inlineSize, rounded.blockSize);
    else report(width, height);
  });
  observer.observe(element, { box: canTell ? "device-pixel-content-box" : "content-box" });
  return observer;
}
