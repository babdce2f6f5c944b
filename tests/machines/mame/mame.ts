import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SAMPLE_RATE } from "../../../machines/io/speaker.ts";

export const MAME = process.env.TYPEIN_MAME ?? "/usr/games/mame";

/** Bytes are put into memory, the machine runs on, and then it is looked at. */
export interface Scene {
  name: string;
  pokes?: [address: number, value: number][];
}

/** The first scene gives the firmware time to fill the screen. */
export const secondsFor = (scene: number) => (scene === 0 ? 0.8 : 0.1);

const OPTIONS = `-noreadconfig -video none -sound none -nothrottle -skip_gameinfo -noplugins -numprocessors 1 -rompath .
  -snapview native -nosnapbilinear
  -seconds_to_run 60 -autoboot_delay 0 -autoboot_script scenes.lua -wavwrite sound.wav -samplerate ${SAMPLE_RATE}`;
const WAV_HEADER = 44;

/** It first turns off the blending of neighbouring dots' colours. */
const scriptFor = (scenes: Scene[]) => `
local machine = manager.machine
local memory = (machine.devices[":maincpu"] or machine.devices[":ue10"]).spaces["program"]
for _, port in pairs(machine.ioport.ports) do
  if port.fields["Artifacting"] then port.fields["Artifacting"].user_value = 0 end
end
local function look(file, seconds)
  local deadline = machine.time:as_double() + seconds
  while machine.time:as_double() < deadline do coroutine.yield() end
  local pixels, width = machine.video:snapshot_pixels(), machine.video:snapshot_size()
  local out = io.open(file, "wb")
  out:write(string.pack("<I4", width), pixels)
  out:close()
end
emu.register_frame_done(coroutine.wrap(function()
  ${scenes
    .flatMap(({ pokes = [] }, index) => [
      ...pokes.map(([address, value]) => `memory:write_u8(${address}, ${value})`),
      `look("picture${index}", ${secondsFor(index)})`,
    ])
    .join("\n")}
  machine:exit()
  while true do coroutine.yield() end
end))`;

/** Runs one of MAME's drivers on ROMs of ours. Gives a picture for each scene, in our order of colours, and the sound. */
export function runInMame(command: string[], roms: Record<string, Uint8Array>, scenes: Scene[]) {
  const folder = mkdtempSync(join(tmpdir(), "typein-mame-"));
  const read = (name: string) => Uint8Array.from(readFileSync(join(folder, name))).buffer;
  try {
    mkdirSync(join(folder, command[0]));
    for (const [name, bytes] of Object.entries(roms)) writeFileSync(join(folder, command[0], name), bytes);
    writeFileSync(join(folder, "scenes.lua"), scriptFor(scenes));
    const env = { ...process.env, SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" };
    // MAME 0.251 can crash as it exits, so its status says nothing.
    const { stdout, stderr } = spawnSync(MAME, [...command, ...OPTIONS.split(/\s+/)], {
      cwd: folder,
      env,
      timeout: 120_000,
    });
    if (!existsSync(join(folder, `picture${scenes.length - 1}`))) throw new Error(`MAME stopped: ${stdout}${stderr}`);
    const pictures = scenes.map((_, index) => {
      const words = new Int32Array(read(`picture${index}`));
      const pixels = words
        .subarray(1)
        .map((argb) => (argb & 0xff00ff00) | ((argb >> 16) & 0xff) | ((argb & 0xff) << 16));
      return { width: words[0], pixels };
    });
    const stereo = new Int16Array(read("sound.wav"), WAV_HEADER);
    return { pictures, sound: Array.from(stereo.filter((_, index) => index % 2 === 0)) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
