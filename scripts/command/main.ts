import { Command, CommanderError, Option } from "commander";
import { MODELS } from "../../machines/models.ts";
import packageJson from "../../package.json" with { type: "json" };
import { MissingRomsError } from "../../roms-loader/choose.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";
import { DISC_EXTENSIONS } from "../../tapes/discs/disc-files.ts";
import { CONVENTIONS } from "../../tapes/listings/conventions.ts";
import { WORKLOADS } from "../bench/workloads.ts";
import { collect, countUpTo, parseSeconds, parseSpan, wholeNumberUpTo } from "./arguments.ts";
import { bench } from "./bench.ts";
import { checkListing } from "./check.ts";
import { EXIT, tell } from "./console.ts";
import { addDebugOptions } from "./debug-options.ts";
import { disassembleSource } from "./disassemble.ts";
import { importListings, showLibrary, writeCollection } from "./library.ts";
import { describeOptions, familyChosen, MODEL_IDS, parseOption } from "./machine-options.ts";
import { addRoms, showHowToSaveRoms, showRoms } from "./roms.ts";
import { runSource } from "./run.ts";
import { addScanCommand } from "./scan.ts";
import { listPrograms, makeTape } from "./tapes.ts";

const SOURCE = "a listing, tape, disc, cartridge, snapshot or archive, a program's id, or - for standard input";
const EXPANSIONS = Object.values(MODELS).flatMap(({ options }) => options.expansion ?? []);

/** Every command takes these, before or after its name. */
function withSharedOptions(program: Command): Command {
  return program
    .addOption(new Option("-m, --machine <machine>", "where the content does not settle it").choices(MACHINE_IDS))
    .addOption(new Option("--model <model>", "where the file does not settle it").choices(MODEL_IDS))
    .option("--option <name=value>", "another choice about the machine; `help run` lists them", parseOption)
    .addOption(
      new Option("--convention <name>", "how a listing is written, where guessing will not do").choices(CONVENTIONS),
    )
    .option("--roms <dir>", "the folder of ROMs (default: $TYPEIN_ROMS, or your data folder)")
    .option("--rom <[role=]file>", "use this image rather than the newest; may be repeated", collect)
    .option("--book <file>", "take programs from this transcription rather than from the library")
    .option("--variation <id>", "one of the program's variations")
    .option("--pick <name>", "which file of an archive or a disc to use")
    .option("--no-merge", "leave a master program without its subroutines")
    .option("--json", "print JSON");
}

function addTapeCommands(program: Command): void {
  program
    .command("tape")
    .description("write a tape, or a BBC disc that boots; needs no ROM")
    .argument("<source>", SOURCE)
    .option(
      "-o, --output <file>",
      "the format follows its extension; - is standard output (default: the program's name and the machine's own)",
    )
    .option("--name <name>", "the file's name on tape")
    .option("--autostart <line>", "the line at which a Spectrum program starts itself", wholeNumberUpTo(0xffff))
    .action((source, _, command) => makeTape(source, command.optsWithGlobals()));
  program
    .command("list")
    .description("print the BASIC programs on a tape or a disc; needs no ROM")
    .argument("<tape>", SOURCE)
    .action((source, _, command) => listPrograms(source, command.optsWithGlobals()));
  program
    .command("convert")
    .description("convert between tape formats, WAV included, between tapes and BBC discs, or between snapshot formats")
    .argument("<in>")
    .argument("<out>", "the format follows its extension")
    .action((source, output, _, command) => makeTape(source, { ...command.optsWithGlobals(), output }));
  program
    .command("check")
    .description("proofread a listing")
    .argument("<listing>")
    .option("--fix", "write the listing with the safe repairs to standard output")
    .action((source, _, command) => checkListing(source, command.optsWithGlobals()));
}

function addLibraryCommands(program: Command): void {
  program
    .command("library")
    .description("list our programs, or with --book those in that text")
    .action((_, command) => showLibrary(command.optsWithGlobals()));
  program
    .command("import")
    .description("write each listing in a transcription as DIR/ID.bas, and report each repair")
    .argument("<book>")
    .requiredOption("-o, --output <dir>")
    .action((book, _, command) => importListings(book, command.optsWithGlobals()));
  program
    .command("collection")
    .description("write all of a machine's programs as a zip of tapes and as one long tape")
    .option("-o, --output <dir>", "where to put them", ".")
    .addOption(
      new Option("--disc-format <format>", "also write BBC discs that boot to a menu").choices(DISC_EXTENSIONS),
    )
    .action((_, command) => writeCollection(withMachine(command)));
}

function addMachineCommands(program: Command): void {
  const run = program
    .command("run")
    .description("boot, load through the real ROM, run, and print the screen")
    .argument("<source>", SOURCE)
    .option("--keys <text>", "keys to press, each when the program asks for one; \\n is Enter")
    .addOption(
      new Option("--load <how>", "load from tape, or type the listing").choices(["tape", "type"]).default("tape"),
    )
    .option("--no-run", "stop once it has loaded")
    .option("--seconds <n>", "stop after this many emulated seconds", parseSeconds, 900)
    .addOption(new Option("--expansion <ram>", "VIC-20 RAM (default: chosen from the program)").choices(EXPANSIONS))
    .option("--disc <file>", "a disc for the BBC Micro's next drive; blank is a new one", collect)
    .option("--sideways <file>", "a sideways ROM for the BBC Micro; may be repeated", collect)
    .option("--cartridge <file>", "a VIC-20 cartridge; repeat it for one that is in parts", collect)
    .option("--save-disc <file>", "write the disc as it stands at the end")
    .option("--screenshot <file.png>", "write the last frame")
    .option("--snapshot <file>", "write the whole state; .z80, .sna and .szx are other emulators' formats")
    .option("--record <tape>", "write what was SAVEd")
    .option("--peek <address:length>", "add that memory to the JSON", parseSpan)
    .addHelpText("after", describeOptions)
    .action((source, _, command) => runSource(source, command.optsWithGlobals()));
  addDebugOptions(run);
  program
    .command("disassemble")
    .description("print instructions from the machine, once the source has loaded")
    .argument("<source>", SOURCE)
    .option("--from <address>", "32768, 0x8000 or a ROM routine's name (default: where the CPU is)")
    .option("--count <n>", "how many instructions", countUpTo(0x10000), 20)
    .action((source, _, command) => disassembleSource(source, command.optsWithGlobals()));
  const roms = program
    .command("roms")
    .description("say which machines can boot, and what is missing")
    .action((_, command) => showRoms(command.optsWithGlobals()));
  roms
    .command("save")
    .description("print the lines that make a real machine SAVE its ROMs to cassette")
    .action((_, command) => showHowToSaveRoms(command.optsWithGlobals()));
  roms
    .command("add")
    .description("recognise and keep ROM images, or a recording of them; with --machine, keep unknown ones too")
    .argument("<file...>")
    .option("--role <role>", "the socket for an unknown image, such as system, os, basic, kernal or dfs")
    .action((files, _, command) => addRoms(files, command.optsWithGlobals()));
  program
    .command("bench")
    .description("measure a machine's speed, drawing every frame and making sound")
    .addOption(new Option("--workload <name>").choices(WORKLOADS).default(WORKLOADS[0]))
    .option("--mode <n>", "the screen mode, on the BBC Micro and the Electron", wholeNumberUpTo(7))
    .option("--seconds <n>", "emulated seconds to measure", parseSeconds, 60)
    .action((_, command) => bench(withMachine(command)));
  program
    .command("serve")
    .description("serve the page on loopback, and print its address")
    .option("--port <n>", "0 takes any that is free (default: 1984)", wholeNumberUpTo(0xffff))
    .action(async (options) => (await import("./serve.ts")).serve(options));
}

function withMachine<Options>(command: Command): Options {
  const options = command.optsWithGlobals();
  const machine = familyChosen(options);
  if (machine === undefined) throw new InputError(`${command.name()} needs --machine ${MACHINE_IDS.join("|")}`);
  return { ...options, machine } as Options;
}

export async function main(argv: readonly string[]): Promise<void> {
  const program = new Command("typein")
    .description("From a printed listing to a running program, on five 1980s micros.")
    .version(packageJson.version)
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  withSharedOptions(program);
  for (const add of [addMachineCommands, addTapeCommands, addScanCommand, addLibraryCommands]) add(program);
  try {
    await program.parseAsync(argv);
  } catch (error) {
    process.exitCode = report(error);
  }
}

/** Returns the exit status. */
function report(error: unknown): number {
  // Commander has said its piece already.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.unusable;
  if (error instanceof InputError) tell(`typein: ${error.message}`);
  else
    tell(
      `typein: a fault of our own stopped it: ${process.env.TYPEIN_DEBUG && error instanceof Error ? error.stack : error}`,
    );
  return error instanceof MissingRomsError ? EXIT.missingRoms : EXIT.unusable;
}
