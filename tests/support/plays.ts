import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { configForFiles } from "../../machines/launch/choose-config.ts";
import { createMachine } from "../../machines/models.ts";
import { Operator } from "../../machines/operator/operator.ts";
import { familyOf, type Target } from "../../tapes/common/config.ts";
import { MACHINE_IDS, type MachineId } from "../../tapes/common/machine-id.ts";
import { readTape } from "../../tapes/cassette/read-tape.ts";
import { prepareProgram } from "../../tapes/programs/prepare.ts";
import { writeFiles } from "../../tapes/cassette/write-tape.ts";
import { contactSheet, type Frame } from "./contact-sheet.ts";
import { realRoms } from "./roms.ts";

const chosen = (variable: string) => process.env[variable]?.split(",");
const SHEETS = process.env.TYPEIN_SHEETS;
const DRAWING_SECONDS = 0.06;

/** All five, or those that $TYPEIN_MACHINES lists. */
export const PLAYED_MACHINES = MACHINE_IDS.filter((id) => chosen("TYPEIN_MACHINES")?.includes(id) ?? true);

/** Whether $TYPEIN_PROGRAMS, if it is set, lists this id. */
export const isPlayed = (id: string) => chosen("TYPEIN_PROGRAMS")?.includes(id) ?? true;

/** What a script can see. */
export interface Game {
  readonly machine: MachineId;
  /** Emulated time since power-on. */
  readonly seconds: number;
  readonly printed: string;
  screen(): string[];
  /** "K" or "K$". */
  variable(name: string): number | string | undefined;
  /** An array, by its letter. Element 1 is at index 1 on every machine. */
  array(name: string): (number | string)[];
}

/**
 * Keys, with "\n" for Enter. A function is asked whenever the program wants a key and none is queued: it gives keys,
 * "" to let a poll go by, or undefined to end the play. A generator yields the same, and when it returns the program
 * runs on until it stops or waits.
 */
export type Script = string | ((game: Game) => string | undefined) | ((game: Game) => Generator<string>);

export interface PlayOptions {
  subroutines?: string;
  /** From a generated tape through the real ROM, unless this or $TYPEIN_LOAD says "install". */
  load?: "tape" | "install";
  /** Emulated seconds allowed, loading included. */
  seconds?: number;
  /** Emulated seconds before anything is typed. Our subroutines then deal a different game. */
  idleSeconds?: number;
  /** Keeps the last frame for `writeContactSheet`. */
  sheet?: Frame[];
}

export function play(listing: string, target: Target, script: Script = "", options: PlayOptions = {}) {
  const { subroutines, load = process.env.TYPEIN_LOAD ?? "tape", seconds = 900, idleSeconds = 0, sheet } = options;
  const id = familyOf(target);
  const { file } = prepareProgram(listing, target, { subroutines });
  const { config } = configForFiles(target, [file]);
  const machine = createMachine(config, realRoms(config));
  machine.display.enabled = machine.speaker.enabled = false;

  const variables = () => machine.basic.variables();
  const game: Game = {
    machine: id,
    get seconds() {
      return machine.seconds;
    },
    get printed() {
      return operator.printed;
    },
    screen: () => machine.screenText(),
    variable: (name) => variables().find((variable) => variable.name.toUpperCase() === name)?.value,
    array(name) {
      const { name: shape, value } = variables().find((variable) => variable.name.toUpperCase().startsWith(`${name}(`));
      const startsAtOne = value.length === Number(/\d+/.exec(shape)[0]);
      return startsAtOne ? [0, ...value] : value;
    },
  };

  const nextKeys = askerFor(script, game);
  let ended = false;
  beforeEachKeyRequest(machine, () => {
    if (ended || !operator.presser.isRested || operator.programTypist.remaining > 0) return;
    const keys = nextKeys();
    if (keys === undefined) ended = true;
    else operator.type(keys);
  });
  const operator = new Operator(machine);
  operator.advance(idleSeconds);
  if (load === "install") operator.install(file.data).enter("RUN");
  else {
    const { tape, files } = readTape({ name: file.name, bytes: writeFiles([file], id) });
    operator.load(tape, files);
  }

  const stopped = operator.run(seconds, () => ended);
  if (sheet !== undefined && SHEETS !== undefined) {
    machine.display.enabled = true;
    machine.run(DRAWING_SECONDS);
    sheet.push({ ...machine.display.shape, pixels: machine.display.picture });
  }
  return {
    ...game,
    /** "script" if a function ended the play. */
    stopped: ended ? "script" : stopped,
    error: operator.error,
    screen: machine.screenText(),
    /** The machine's options, such as the VIC-20's expansion. */
    options: machine.options,
  };
}

function askerFor(script: Script, game: Game): () => string | undefined {
  if (typeof script === "string") {
    const queued = [script];
    return () => queued.pop() ?? "";
  }
  if (script.constructor.name !== "GeneratorFunction") return () => script(game);
  const moves = script(game);
  return () => moves.next().value ?? "";
}

/** Lets a script choose its key at the very moment of a poll. Call it before the operator starts to watch. */
function beforeEachKeyRequest(machine, listener: () => void) {
  const watch = machine.basic.watch.bind(machine.basic);
  machine.basic.watch = (events) =>
    watch({
      ...events,
      wantsKey(request, site) {
        if (request === "input" || request === "poll") listener();
        events.wantsKey(request, site);
      },
    });
}

/** Text without its white space, which the machines lay out differently. */
export const squashed = (text: string | string[]) => [text].flat().join("").replace(/\s/g, "");

/** Those of the expected phrases that are not in the text. */
export const missingFrom = (text: string | string[], expected: string[]) =>
  expected.filter((phrase) => !squashed(text).includes(squashed(phrase)));

/** Writes `name`.png to the folder $TYPEIN_SHEETS, if that is set. */
export function writeContactSheet(name: string, sheet: Frame[]) {
  if (SHEETS !== undefined && sheet.length > 0) writeFileSync(join(SHEETS, `${name}.png`), contactSheet(sheet));
}
