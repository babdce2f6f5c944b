import { decode } from "fast-png";
import { expect, test } from "./visitor.ts";

/** Twenty lines, each one pixel thick, and so far apart that they fall differently on the device's pixels. */
const RULED = "10 BORDER 0: PAPER 0: INK 7: CLS\n20 FOR y=1 TO 20: PLOT 100,y*7+20: DRAW 50,0: NEXT y";

/** How much light each of the lines that cross the middle of a picture gives, in whole white pixels. */
function weightsOfLines(png: Buffer) {
  const { data, width, height, channels } = decode(png);
  const weights = [0];
  for (let row = Math.round(height / 10); row < height * 0.75; row++) {
    const light = data[(row * width + (width >> 1)) * channels + 1] / 255;
    if (light > 0) weights[weights.length - 1] += light;
    else if (weights.at(-1) > 0) weights.push(0);
  }
  return weights.slice(0, -1);
}

for (const [deviceScaleFactor, width, height] of [
  [1, 1280, 800],
  [1.25, 1000, 600],
  [2, 820, 1180],
  [3, 390, 844],
]) {
  test.describe(() => {
    test.use({ deviceScaleFactor, viewport: { width, height } });

    test(`rows are even, and as fine as the device's, at ${width} pixels and ${deviceScaleFactor}×`, async ({
      visitor,
      page,
    }) => {
      await visitor.arrive();
      await visitor.run(RULED);
      await visitor.sees("0 OK");
      await page.locator(".notices").evaluate((notices) => (notices.style.display = "none"));
      const canvas = page.locator("canvas");
      await expect(async () => {
        const weights = weightsOfLines(await canvas.screenshot());
        expect(weights).toHaveLength(20);
        expect(Math.min(...weights) / Math.max(...weights)).toBeGreaterThan(0.9);
        const shortfall = await canvas.evaluate(
          (each: HTMLCanvasElement) => each.clientWidth * devicePixelRatio - each.width,
        );
        expect(Math.abs(shortfall)).toBeLessThanOrEqual(deviceScaleFactor);
      }).toPass({ timeout: 60_000 });
    });
  });
}
