import { expect, test } from "vitest";
import { programAt } from "../../../tapes/cassette/encodings/commodore.ts";
import { vic20Model } from "../../../machines/vic20/model.ts";
import { switchOn } from "../../support/operator.ts";
import { outside, readBytes } from "../../support/outside.ts";
import { describeWithRoms } from "../../support/roms.ts";

const VIAVARIOUS = ["1", "2", "3", "3a", "4", "4a", "5", "5a", "9", "10", "11", "12", "13", "20", "21"];
const VIA_PROGRAMS = [...VIAVARIOUS.map((number) => `via${number}`), "viasr04", "viasr10", "viasr18ifr"];
/** A program ends by writing here: 0 if all that it measured was as on the real machine. */
const VERDICT = 0x910f;

const path = (name: string) => outside(`programs/vic20/${name}.prg`);

function readProgram(name: string) {
  const bytes = readBytes(path(name));
  return programAt(bytes[0] + 256 * bytes[1], name, bytes.subarray(2));
}

function start(name: string) {
  const file = readProgram(name);
  return switchOn("vic20", vic20Model.optionsFor([file]))
    .install(file.data)
    .enter("RUN");
}

describeWithRoms(
  "vic20",
  "VICE's VIC-20 test programs",
  () => {
    test.each(VIA_PROGRAMS)("%s passes by its own verdict", (name) => {
      const operator = start(name);
      const { bus } = operator.machine;
      const verdicts: number[] = [];
      const write = bus.write.bind(bus);
      bus.write = (address, value) => {
        if (address === VERDICT) verdicts.push(value);
        write(address, value);
      };
      operator.run(30, () => verdicts.length > 0);
      expect(verdicts).toEqual([0]);
    });

    test("timing.prg measures the raster and the fetches as on a real 6561E", () => {
      const operator = start("timing");
      operator.run(60, () => operator.printed.includes("RESULT"));
      const { loadAddress, data } = readProgram("dump6561e");
      expect(operator.printed).toContain("STABILITY: PASSED");
      expect(operator.machine.basic.bytes(loadAddress, data.length)).toEqual(data);
    });
  },
  [...VIA_PROGRAMS, "timing", "dump6561e"].map(path),
);
