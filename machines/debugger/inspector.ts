import { InputError } from "../../tapes/common/input-error.ts";
import type { Machine } from "../machine.ts";
import { BasicView } from "./basic-view.ts";
import { CodeView } from "./code-view.ts";
import { targetOf } from "./targets.ts";

/** Looks into one machine, as BASIC and as machine code. */
export class Inspector {
  readonly machine: Machine;
  readonly code: CodeView;
  /** Undefined with a ROM that we do not know. */
  readonly basic: BasicView | undefined;

  constructor(machine: Machine) {
    const target = targetOf(machine);
    this.machine = machine;
    this.code = new CodeView(machine, target);
    this.basic = target.interpreter && new BasicView(machine, target.processor, target.interpreter);
  }

  get whyNoBasic(): string | undefined {
    if (this.basic !== undefined) return undefined;
    const { name } = this.machine.spec;
    return `BASIC cannot be debugged, because this ${name} runs a ROM whose workings Typein does not know; machine code still can`;
  }

  /** Throws an InputError that says why there is none. */
  requireBasic(): BasicView {
    if (this.basic === undefined) throw new InputError(this.whyNoBasic);
    return this.basic;
  }
}
