import { describe, expect, it } from "vitest";
import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { AutosaveTimer } from "../../web/player/worker/autosave.ts";

/** The times, over ten seconds of a report every 50 ms, at which a machine that was touched once is saved. */
function saves(id: string, activity: string, isUrgent = false) {
  const machine = { model: { id }, keys: { pressed: [] } };
  const operator = { activity, jobsLeft: 0, liveKeys: { remaining: 0 }, machine };
  const timer = new AutosaveTimer();
  timer.touch();
  return Array.from({ length: 200 }, (_, at) => 50 * at + 1).filter((now) => timer.isDue(operator, now, isUrgent));
}

describe("autosave", () => {
  it("saves a settled machine once", () => {
    expect(saves("bbc", "prompt")).toEqual([1]);
  });

  it("saves a running program every three seconds, or at once if it is urgent", () => {
    expect(saves("spectrum", "running")).toEqual([1, 3001, 6001, 9001]);
    expect(saves("spectrum", "running", true)).toHaveLength(200);
  });

  it("lets five running machines take turns", () => {
    const times = MACHINE_IDS.flatMap((id) => saves(id, "running").slice(1)).sort((one, other) => one - other);
    expect(new Set(times.slice(1).map((time, at) => time - times[at]))).toEqual(new Set([600]));
  });
});
