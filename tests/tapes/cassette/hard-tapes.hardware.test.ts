import { expect, test } from "vitest";
import { readTape } from "../../../tapes/cassette/read-tape.ts";
import { outside, readBytes } from "../../support/outside.ts";
import { describeWithRoms } from "../../support/roms.ts";
import { loading, screenOf } from "./loading.ts";

const TAPES = [
  { name: "JetSetWilly(Tynesoft).csw", machine: "bbc", seconds: 480, shows: "Press SPACE to start the game." },
  { name: "copiadorazul.tzx", machine: "spectrum", seconds: 100, shows: "1- Empezar a cargar" },
  { name: "reductor.tzx", machine: "spectrum", seconds: 100, shows: "0 LOAD CON CABECERA" },
] as const;

for (const { name, machine, seconds, shows } of TAPES) {
  const path = outside(`hard-tapes/${name}`);
  const suite = () =>
    test("loads through the ROM and runs", () => {
      const tape = readTape({ name, bytes: readBytes(path) });
      expect([tape.machines[0], tape.warnings]).toEqual([machine, []]);
      const operator = loading(tape);
      operator.run(seconds);
      expect(operator.error).toBeNull();
      expect(screenOf(operator)).toContain(shows);
    });
  describeWithRoms(machine, name, suite, [path]);
}
