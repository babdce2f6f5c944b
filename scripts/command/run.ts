import { Operator } from "../../machines/operator/operator.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { ENCODINGS } from "../../tapes/cassette/encodings/encodings.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { withFileName } from "../../tapes/common/with-file-name.ts";
import { type BootOptions, restore, switchOn } from "./boot.ts";
import { EXIT, print, printJson, tell } from "./console.ts";
import { checkOutputs, type OutputOptions, writeOutputs } from "./run-outputs.ts";
import { openSource, type Source, type SourceOptions } from "./source.ts";

export interface Span {
  readonly address: number;
  readonly length: number;
}

interface Options extends SourceOptions, BootOptions, OutputOptions {
  readonly keys?: string;
  readonly load: "tape" | "type";
  readonly run: boolean;
  readonly seconds: number;
  readonly peek?: Span;
  readonly json?: boolean;
}

export function runSource(name: string, options: Options): void {
  const source = openSource(name, options);
  checkOutputs(source.machines[0], options);
  const operator = begin(source, options);
  const { machine } = operator;
  machine.speaker.enabled = options.snapshot !== undefined;
  machine.display.enabled = options.snapshot !== undefined || options.screenshot !== undefined;
  pressKeys(operator, (options.keys ?? "").replace(/\\n|\r\n?/g, "\n"));

  const stopped = withFileName(source.name, () => operator.run(options.seconds));

  const { error, printed } = operator;
  const screen = machine.screenText();
  if (options.json) {
    const { address = 0, length = 0 } = options.peek ?? {};
    const peeked = Uint8Array.from({ length }, (_, offset) => machine.peek(address + offset));
    const [program, peek] = [machine.basic.program(), peeked].map((bytes) => Buffer.from(bytes).toString("hex"));
    printJson({ machine: machine.model.id, stopped, screen, printed, error, program, peek, cycles: machine.cycles });
  } else {
    print(screen.join("\n").trimEnd());
    if (stopped === "input") tell("stopped: the program is waiting for a key; --keys gives it some");
    if (stopped === "time") tell(`stopped after ${options.seconds} emulated seconds; --seconds allows more`);
  }
  if (error !== null) {
    tell(`${source.name}: ${error.message}${error.line === null ? "" : ` in line ${error.line}`}`);
    process.exitCode = EXIT.basicError;
  }
  writeOutputs(operator, options);
}

function begin(source: Source, options: Options): Operator {
  if (source.kind === "snapshot") return restore(source.snapshot, options);
  const files = source.kind === "tape" ? source.opened.files : [source.program.file];
  const operator = new Operator(switchOn(source.machines, files, options));
  const { id } = operator.machine.model;
  if (options.load === "tape") {
    const tape = source.kind === "tape" ? source.opened.tape : ENCODINGS[id].encode(files);
    return operator.load(tape, files, { start: options.run });
  }
  const basic = files.find(({ kind }) => kind === "basic");
  if (basic === undefined) throw new InputError(`${source.name} holds no BASIC program to type; leave out --load type`);
  operator.typeListing(
    source.kind === "listing" ? source.program.listing : DIALECTS[id].list(basic.data.subarray(0, basic.programLength)),
  );
  return options.run ? operator.enter("RUN") : operator;
}

/** A snapshot that stands at the prompt has no program to ask for keys, so they go to BASIC's editor. */
function pressKeys(operator: Operator, keys: string): void {
  if (operator.jobsLeft > 0 || operator.activity !== "prompt") return void operator.type(keys);
  for (const key of keys) {
    operator.liveKeys.press(key, key);
    operator.liveKeys.release(key);
  }
}
