import { expect, test } from "vitest";
import { ownPeer } from "../../scripts/bench/own-peer.ts";
import { InputError } from "../../tapes/common/input-error.ts";

const TRIAL = { machine: "vic20", listing: "10 GOTO 10\n", seconds: 1 };

test.each(["Mine", "Mine:vic20:emulate", "Mine:c64:emulate {seconds}"])("the peer %j is refused", (description) => {
  expect(() => ownPeer(description)).toThrow("--peer takes NAME:MACHINE:COMMAND");
});

test("a peer that fails is named, with its command and what it said", () => {
  const time = () => ownPeer("Mine:vic20:cat {file.bas} >&2; exit {seconds}").speed(TRIAL);
  expect(time).toThrow(InputError);
  expect(time).toThrow(/^Mine failed with status 30: cat ".*loop\.bas" >&2; exit 30\n10 GOTO 10$/);
});
