import { expect, it } from "vitest";
import { createMachine } from "../../machines/models.ts";
import { Operator } from "../../machines/operator/operator.ts";
import { Session } from "../../machines/session/session.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { ENCODINGS } from "../../tapes/cassette/encodings/encodings.ts";
import { MACHINE_IDS, type MachineId } from "../../tapes/common/machine-id.ts";
import { Engine } from "../../web/player/worker/engine.ts";
import { listingIn, UnsavedProgram } from "../../web/player/worker/unsaved-program.ts";
import { describeWithRoms, realRoms } from "../support/roms.ts";

function atPrompt(id: MachineId) {
  const operator = new Operator(createMachine(id, realRoms(id)));
  operator.run();
  const data = DIALECTS[id].tokenise("10 PRINT 7\n20 PRINT 8");
  operator.machine.deck.insert(
    ENCODINGS[id].encode([{ name: "X", kind: "basic", data, loadAddress: DIALECTS[id].originOf(data) }]),
  );
  const engine = new Engine(new Session(operator));
  const replaced: string[] = [];
  const unsaved = new UnsavedProgram((listing) => replaced.push(listing));
  engine.onStep = () => unsaved.follow(operator, engine.isAtPrompt);
  let now = 0;
  /** All at once, as from a very quick typist. */
  const type = (text: string) => {
    unsaved.noticeTyping(operator.machine);
    for (const character of text) {
      operator.liveKeys.press("key", character);
      operator.liveKeys.release("key");
    }
    do engine.turn(() => (now += 5), { speed: 10, sound: false, fastLoading: true, watching: false });
    while (operator.activity !== "prompt" || operator.liveKeys.remaining > 0);
  };
  return { type, replaced, typed: () => unsaved.in(operator.machine), listing: () => listingIn(operator.machine) };
}

const LOAD = { spectrum: 'load ""', bbc: 'load ""', electron: 'load ""', vic20: "load", dragon: "cload" };

for (const id of MACHINE_IDS)
  describeWithRoms(id, `a program typed on the ${id}`, () => {
    it("is handed over before LOAD or NEW takes it, but not for an edit", () => {
      const { type, replaced, typed, listing } = atPrompt(id);
      type("10 print 1\n");
      type("10 print 2\n");
      expect([typed(), replaced]).toEqual(["10 PRINT 2\n", []]);
      type(`30 print 3\n${LOAD[id]}\n`);
      expect([listing(), typed(), replaced]).toEqual([
        "10 PRINT 7\n20 PRINT 8\n",
        undefined,
        ["10 PRINT 2\n30 PRINT 3\n"],
      ]);
      type("20\n");
      type("new\n");
      expect([typed(), replaced.slice(1)]).toEqual([undefined, ["10 PRINT 7\n"]]);
    });
  });
