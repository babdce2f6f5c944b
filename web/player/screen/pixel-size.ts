/** Reports an element's size in device pixels, whenever that changes. */
export function observePixelSize(element: Element, report: (width: number, height: number) => void): ResizeObserver {
  // Safari does not say how the browser rounded the element to the device's pixels.
  const isExact = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
  const observer = new ResizeObserver(([{ devicePixelContentBoxSize, contentRect }]) => {
    if (isExact) report(devicePixelContentBoxSize[0].inlineSize, devicePixelContentBoxSize[0].blockSize);
    else report(contentRect.width * devicePixelRatio, contentRect.height * devicePixelRatio);
  });
  observer.observe(element, { box: isExact ? "device-pixel-content-box" : "content-box" });
  return observer;
}
