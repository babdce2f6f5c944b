// What passes between a player and its worker.
import type { Display, DisplayShape } from "../../machines/io/display.ts";
import type { Chord } from "../../machines/io/keyboard.ts";
import type { BasicError, Variable } from "../../machines/operator/basic-rom.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import type { MachineConfig, MachineOptions } from "../../tapes/common/config.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import type { Pad } from "./input/pad.ts";

/** A tape file. If it has an `id`, the host keeps it, and an autosave need only name it. */
export interface TapeSource extends NamedBytes {
  readonly id?: string;
  readonly machine: MachineId;
}

/** Which library program a machine was started with. A player only carries it. */
export interface ProgramName {
  readonly book?: string;
  readonly id: string;
  readonly variation?: string;
}

/** A stored program, ready to be put into memory. */
export interface ProgramFile extends TapeFile {
  readonly needsCapsLock?: boolean;
  /** Those of the machine that it was tokenised for. */
  readonly options?: MachineOptions;
}

export interface LessonScript {
  readonly name: string;
  /** The lines that the person is to type, in order. */
  readonly lines: readonly string[];
  /** Those of the whole program, with its subroutines. */
  readonly lineNumbers: readonly number[];
}

export interface LessonPlan extends LessonScript {
  /** What is in the machine when they begin. */
  readonly subroutines: TapeFile;
  /** The program as it will be. */
  readonly whole: ProgramFile;
}

/** One file on the tape in the deck. */
export interface TapeEntry {
  readonly name: string;
  readonly kind: TapeFile["kind"];
  readonly size: number;
  readonly startSeconds: number;
  readonly damage: readonly string[];
}

export interface Cassette {
  /** That of its TapeSource, unless it came inside a snapshot. */
  readonly id?: string;
  readonly name: string;
  readonly seconds: number;
  readonly entries: readonly TapeEntry[];
}

export interface DeckStatus {
  readonly playing: boolean;
  readonly moving: boolean;
  readonly seconds: number;
}

/** Where a person has got to in typing a listing in. */
export interface Lesson {
  /** The index of the listing's line under the ruler; one past the last when all are in. */
  readonly index: number;
  /** What is to be typed now, how much of it has been, and where the next key's part of it ends. */
  readonly text: string;
  readonly done: number;
  readonly next: number;
  /** How many wrong characters must be deleted. */
  readonly slips: number;
  /** The chords for the next character, in order. */
  readonly chords: readonly Chord[];
  /** As much of the next keyword as has been spelled out, while that is going on. */
  readonly spelled?: string;
  /** Set while the chords only stop a program, or bring the cursor back. */
  readonly detour?: "program" | "cursor";
  /** A line that the ROM has stored, but which is not in the listing. */
  readonly wrongLine?: string;
  /** How many key presses the worker had been sent by then, so that no key is lit on stale advice. */
  readonly presses: number;
}

/** What the page shows of one machine. */
export interface Status {
  /** A tape, a program or a snapshot may choose other options than the player began with. */
  readonly config: MachineConfig | undefined;
  readonly shape: DisplayShape | undefined;
  readonly program: ProgramName | undefined;
  /** Tells the BASIC program in memory from any other. */
  readonly fingerprint: number | undefined;
  /** The error that stopped that program, until it is changed or run again. */
  readonly failure: BasicError | undefined;
  /** The keys that it is played with, if they can be told. */
  readonly pad: Pad | undefined;
  /** It is at the prompt or at an INPUT, where a few keys would not do. */
  readonly wantsText: boolean;
  readonly screen: readonly string[];
  readonly busyWith: "booting" | "typing" | "loading" | "saving" | undefined;
  readonly linesLeft: number;
  readonly pressed: readonly string[];
  readonly lamps: readonly string[];
  /** Letters that will be typed once they make a keyword. */
  readonly spelling: string;
  readonly cassette: Cassette | undefined;
  readonly deck: DeckStatus;
  /** The name of what is in each slot that is filled. */
  readonly media: Readonly<Record<string, string>>;
  readonly lesson: Lesson | undefined;
  /** The listing that is being typed in. */
  readonly lessonPage: { readonly name: string; readonly lines: readonly string[] } | undefined;
  /** The debugger has stopped it. */
  readonly isHalted: boolean;
  /** These two are filled in only while they are being watched. */
  readonly line: number | undefined;
  /** `more` counts the elements that a very long array has beyond these. */
  readonly variables: readonly (Variable & { readonly more: number })[];
}

export const SWITCHED_OFF: Status = {
  config: undefined,
  shape: undefined,
  program: undefined,
  fingerprint: undefined,
  failure: undefined,
  pad: undefined,
  wantsText: true,
  screen: [],
  busyWith: undefined,
  linesLeft: 0,
  pressed: [],
  lamps: [],
  spelling: "",
  cassette: undefined,
  deck: { playing: false, moving: false, seconds: 0 },
  media: {},
  lesson: undefined,
  lessonPage: undefined,
  isHalted: false,
  line: undefined,
  variables: [],
};

/** How the page wants a machine run. */
export interface Controls {
  /** Emulated seconds in a real one; 0 is paused. */
  readonly speed: number;
  readonly sound: boolean;
  readonly fastLoading: boolean;
  readonly watching: boolean;
  /** The host wants autosaves. */
  readonly saving?: boolean;
}

/** A machine as it stands, ready to be stored. */
export interface SnapshotWithThumbnail {
  readonly bytes: Uint8Array;
  readonly thumbnail: Uint8Array;
  readonly tape?: string;
  readonly options?: MachineOptions;
}

/** The same, with all else that a player needs to carry on from there. */
export interface SavedMachine extends SnapshotWithThumbnail {
  /** What had been typed on it, if that is kept nowhere else. */
  readonly typed?: string;
  readonly program?: ProgramName;
  readonly lesson?: LessonScript;
  readonly usage?: Usage;
}

/** Some record of a machine, before the slow work of packing it. Done in the machine's worker, that would hold up keys. */
export type Unpacked<Packed extends SnapshotWithThumbnail> = Omit<Packed, "bytes" | "thumbnail"> & {
  readonly contents: unknown;
  readonly frame: Frame;
};

export type Frame = Pick<Display, "shape" | "rgba">;

/** A disc as a machine has left it. `before` is the checksum of the image as it was put in, or as it was last sent. */
export interface WrittenDisc extends NamedBytes {
  readonly before: number;
}

/** A machine has only been switched on, or has been given something to run, or has had a person's keys. */
export type Usage = "blank" | "started" | "used";

/** What a worker tells the page unasked. */
export type WorkerEvent =
  | { readonly type: "status"; readonly change: Partial<Status> }
  | { readonly type: "printed"; readonly text: string }
  | { readonly type: "failed"; readonly error: BasicError }
  | { readonly type: "saved"; readonly name: string; readonly bytes: Uint8Array }
  | { readonly type: "autosave"; readonly saved: Unpacked<SavedMachine> }
  | { readonly type: "discWritten"; readonly disc: WrittenDisc }
  /** A program that was typed on the machine, and is about to be lost from its memory. */
  | { readonly type: "programReplaced"; readonly listing: string }
  | { readonly type: "hint" | "problem"; readonly message: string };
