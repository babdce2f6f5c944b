import { formatAddress, parseAddress } from "../../machines/debugger/addresses.ts";
import { bytesOf, checkPagedIn, type Instruction, remarkOn } from "../../machines/debugger/code-view.ts";
import { Inspector } from "../../machines/debugger/inspector.ts";
import { beginLaunch } from "../../machines/launch/launch.ts";
import { Operator } from "../../machines/operator/operator.ts";
import { withFileName } from "../../tapes/common/with-file-name.ts";
import { type BootOptions, planLaunch, restore, switchOn } from "./boot.ts";
import { describeError, printJson, printTable, tell } from "./console.ts";
import { openSource, type Source, type SourceOptions } from "./source.ts";

interface Options extends SourceOptions, BootOptions {
  readonly from?: string;
  readonly count: number;
  readonly json?: boolean;
}

/** Longer than any tape takes. */
const MOST_SECONDS = 3600;

export function disassembleSource(name: string, options: Options): void {
  const source = openSource(name, options);
  const operator = source.kind === "snapshot" ? restore(source.snapshot, options) : beginLoading(source, options);
  const { machine } = operator;
  const { code } = new Inspector(machine);
  const from = options.from === undefined ? undefined : parseAddress(options.from, code.target);
  if (source.kind !== "snapshot" && source.kind !== "cartridge") finishLoading(operator, source);
  if (from !== undefined) checkPagedIn(machine, from);
  const instructions = code.disassemble(from?.address ?? code.pc, options.count);
  if (options.json) printJson({ instructions });
  else printTable(instructions.map(columnsOf));
}

/** Only a tape's first file can load the others, so that is started. */
function isInParts(source: Source): boolean {
  return source.kind === "tape" && source.opened.files.length > 1;
}

function beginLoading(source: Exclude<Source, { kind: "snapshot" }>, options: Options): Operator {
  const launch = planLaunch(source, options);
  return beginLaunch(new Operator(switchOn(launch.config, options)), launch, { start: isInParts(source) });
}

function finishLoading(operator: Operator, source: Source): void {
  const { deck, display, speaker } = operator.machine;
  const last = source.kind === "tape" && isInParts(source) ? source.opened.files.at(-1) : undefined;
  const hasAll = (): boolean => last !== undefined && deck.pulse >= last.endPulse;
  display.enabled = speaker.enabled = false;
  withFileName(source.name, () => operator.run(MOST_SECONDS, hasAll));
  if (operator.error !== null) tell(`${source.name}: ${describeError(operator.error)}`);
}

function columnsOf(instruction: Instruction): string[] {
  const remark = remarkOn(instruction);
  const address = formatAddress({ address: instruction.address }).slice(1);
  return [address, bytesOf(instruction), instruction.text, remark && `; ${remark}`];
}
