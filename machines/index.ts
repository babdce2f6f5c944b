// The `typein` package: the machines, their ROMs and snapshots, and the operator. docs/api.md has examples.

export { type ChosenRoms, chooseRoms, missingRoms, MissingRomsError } from "../roms-loader/choose.ts";
export { assignRom, findRoms, type FoundRoms } from "../roms-loader/recognise.ts";
export type { Rom, RomImage, RomSet } from "../roms-loader/rom-set.ts";
export { AMSTRAD_ACKNOWLEDGEMENT, type Socket } from "../roms-loader/sockets.ts";
export { type MachineConfig, MODEL_NAMES, type Target } from "../tapes/common/config.ts";
export { InputError } from "../tapes/common/input-error.ts";
export { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../tapes/common/machine-id.ts";
export type { Chord, Key, KeyboardLayout } from "./io/keyboard.ts";
export type { Joystick, Machine, MachineModel, MachineOptions } from "./machine.ts";
export { createMachine, MODELS } from "./models.ts";
export type { BasicError, Variable } from "./operator/basic-rom.ts";
export { Operator, type Stopped } from "./operator/operator.ts";
export { Session } from "./session/session.ts";
export { readSnapshot, snapshotFormatsFor, writeSnapshot } from "./snapshots/files.ts";
export { restoreSnapshot, romsForSnapshot, type Snapshot, takeSnapshot } from "./snapshots/snapshot.ts";
export { SAMPLE_RATE } from "./io/speaker.ts";
export { EVERY_MODEL, type MachineSpec, modelsOf, resolveSpec } from "./spec.ts";
export { launchFromCartridge } from "./launch/from-cartridge.ts";
export { launchFromDisc } from "./launch/from-disc.ts";
export { beginLaunch, type Launch, launchFromTape } from "./launch/launch.ts";
export { withMedium } from "./launch/slots.ts";
