import { expect, test } from "vitest";
import { digest } from "../../support/probes.ts";
import { picturesOf, TEST_CARDS } from "./test-cards.ts";

// pictures.hardware.test.ts shows that these are MAME's pictures too. While it passes, `vitest -u` may make them again.
test.each(TEST_CARDS)("the test card stays as it is: $title", ({ create, scenes }) => {
  const digests = picturesOf(create(), scenes).map(({ name, pixels }) => `${name}: ${digest(pixels)}`);
  expect(digests).toMatchSnapshot();
});
