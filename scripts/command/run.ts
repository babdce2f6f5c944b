import { stillPicture } from "../../machines/debugger/still-picture.ts";
import { beginLaunch } from "../../machines/launch/launch.ts";
import { Operator, type Stopped } from "../../machines/operator/operator.ts";
import { restoreSnapshot, type Snapshot } from "../../machines/snapshots/snapshot.ts";
import type { RomSet } from "../../roms-loader/rom-set.ts";
import { dialectFor } from "../../tapes/basic/dialects.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { withFileName } from "../../tapes/common/with-file-name.ts";
import { type BootOptions, planLaunch, restore, switchOn } from "./boot.ts";
import { describeError, EXIT, print, printJson, tell } from "./console.ts";
import { type DebugOptions, isDebugging } from "./debug-options.ts";
import { type DebugPlan, momentOf, runDebugging } from "./debug-run.ts";
import { STANDARD_STREAM } from "./files.ts";
import { checkDiscToSave, type OutputOptions, planOutputs, writeOutputs } from "./run-outputs.ts";
import { openSource, type Source, type SourceOptions } from "./source.ts";

export interface Span {
  readonly address: number;
  readonly length: number;
}

interface Options extends SourceOptions, BootOptions, OutputOptions, DebugOptions {
  readonly keys?: string;
  readonly load: "tape" | "type";
  readonly run: boolean;
  readonly seconds: number;
  readonly peek?: Span;
  readonly json?: boolean;
}

/** Long enough for a key that was down in a snapshot to be forgotten, and the editor to ask for the next. */
const PROMPT_SECONDS = 0.3;

export async function runSource(name: string, options: Options): Promise<void> {
  const source = openSource(name, options);
  const outputs = planOutputs(
    source.configs[0].machine,
    options,
    source.kind === "snapshot" && source.name === name ? name : undefined,
  );
  const outputIsTaken = outputs.some(({ path }) => path === STANDARD_STREAM);
  if (outputIsTaken && options.json) throw new InputError("a file and the JSON cannot both go to standard output");
  const isDebugged = isDebugging(options);
  const operator = begin(source, options);
  const { machine } = operator;
  if (options.saveDisc !== undefined) checkDiscToSave(machine, options.saveDisc);
  machine.speaker.enabled = options.snapshot !== undefined;
  machine.display.enabled = options.snapshot !== undefined || options.screenshot !== undefined;
  const startedAt = machine.seconds;
  if (options.keys && !operator.hasJobs) {
    if (source.kind !== "snapshot") awaitPrompt(operator, Math.min(options.seconds, machine.basic.bootSeconds));
    else if (reachesPrompt(source.snapshot, machine.roms))
      awaitPrompt(operator, Math.min(options.seconds, PROMPT_SECONDS));
  }
  pressKeys(operator, (options.keys ?? "").replace(/\\n|\r\n?/g, "\n"));

  const seconds = options.seconds - (machine.seconds - startedAt);
  const end = withFileName(source.name, () =>
    isDebugged
      ? runDebugging(operator, { ...options, ...debuggingOf(source, options), seconds })
      : { operator, stopped: operator.run(seconds) },
  );

  report(end.operator, end.stopped, options, outputIsTaken ? tell : print);
  const { error } = end.operator;
  if (error !== null) {
    tell(`${source.name}: ${describeError(error)}`);
    process.exitCode = EXIT.basicError;
  }
  await writeOutputs(end.operator, outputs, end.stopped === "break" ? stillPicture(end.operator) : machine.display);
}

function report(operator: Operator, stopped: Stopped, options: Options, show: (screen: string) => void): void {
  const { machine, error, printed } = operator;
  const screen = machine.screenText();
  if (options.json) {
    const { address = 0, length = 0 } = options.peek ?? {};
    const peeked = Uint8Array.from({ length }, (_, offset) => machine.peek(address + offset));
    const [program, peek] = [machine.basic.program(), peeked].map((bytes) => Buffer.from(bytes).toString("hex"));
    printJson({
      machine: machine.model.id,
      model: machine.spec.chosen.model,
      stopped,
      screen,
      printed,
      error,
      program,
      peek,
      cycles: machine.cycles,
      ...momentOf(machine),
    });
  } else {
    show(screen.join("\n").trimEnd());
    if (stopped === "input") tell("stopped: the program is waiting for a key; --keys gives it some");
    if (stopped === "time") tell(`stopped after ${options.seconds} emulated seconds; --seconds allows more`);
  }
}

function debuggingOf(source: Source, { run, disc }: Options): Pick<DebugPlan, "countsFrom" | "isOnlyProgram"> {
  const first = source.kind === "tape" ? source.opened.files.at(0) : source.kind === "disc" ? source.file : undefined;
  const start = source.kind === "listing" || first?.kind === "basic" ? "first statement" : "last command";
  return {
    countsFrom: run && source.kind !== "snapshot" ? start : "now",
    isOnlyProgram: source.kind === "listing" && disc === undefined,
  };
}

function begin(source: Source, options: Options): Operator {
  if (source.kind === "snapshot") return restore(source.snapshot, options);
  const launch = planLaunch(source, options);
  const operator = new Operator(switchOn(launch.config, options));
  if (options.load === "tape") return beginLaunch(operator, launch, { start: options.run });
  const { first, config } = launch;
  const files = first?.kind === "tape" ? first.files : first?.kind === "disc" ? [first.file] : [];
  const basic = files.find(({ kind }) => kind === "basic");
  if (basic === undefined) throw new InputError(`${source.name} holds no BASIC program to type; leave out --load type`);
  beginLaunch(operator, { ...launch, first: undefined }).typeListing(
    source.kind === "listing"
      ? source.program.listing
      : dialectFor(config).list(basic.data.subarray(0, basic.programLength)),
  );
  return options.run ? operator.enter("RUN") : operator;
}

/** Another emulator's snapshot does not say that it is at the prompt. That shows when the ROM next looks for a key. */
function reachesPrompt(snapshot: Snapshot, roms: RomSet): boolean {
  return snapshot.operator === undefined && awaitPrompt(restoreSnapshot(snapshot, roms), PROMPT_SECONDS);
}

function awaitPrompt(operator: Operator, seconds: number): boolean {
  return operator.run(seconds, () => operator.activity === "prompt") === "prompt";
}

/** A machine that stands at the prompt has no program to ask for keys, so they go to BASIC's editor. */
function pressKeys(operator: Operator, keys: string): void {
  if (operator.jobsLeft > 0 || operator.activity !== "prompt") return void operator.type(keys);
  for (const key of keys) {
    operator.liveKeys.press(key, key);
    operator.liveKeys.release(key);
  }
}
