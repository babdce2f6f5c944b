// Playwright's own Firefox and WebKit are patched builds. These drive the ones that people install.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect } from "@playwright/test";

/** A browser that has just been started, and draws in software, is slower than Chromium. */
export const PATIENCE = { timeout: 180_000 };

const [ELEMENT_ID, ENTER] = ["element-6066-11e4-a52e-4f735466cecf", "\uE007"];

/** WebDriver's commands: their names in Firefox's Marionette, and their paths over HTTP. */
const PATHS = {
  SetTimeouts: "/timeouts",
  SetWindowRect: "/window/rect",
  Navigate: "/url",
  ExecuteScript: "/execute/sync",
  FindElement: "/element",
  ElementClick: "/element/ID/click",
  PerformActions: "/actions",
  TakeScreenshot: "/screenshot",
};

type Send = (command: keyof typeof PATHS, parameters?: Record<string, unknown>) => Promise<unknown>;

export class Browser {
  readonly close: () => Promise<unknown>;
  private readonly send: Send;

  constructor(send: Send, close: () => Promise<unknown>) {
    this.send = send;
    this.close = close;
  }

  async goTo(url: string) {
    await this.send("SetTimeouts", { implicit: PATIENCE.timeout, script: PATIENCE.timeout });
    await this.send("SetWindowRect", { width: 1280, height: 800 });
    await this.send("Navigate", { url });
  }

  /** Runs a function in the page. */
  run<Argument, Result>(script: (argument: Argument) => Result, argument?: Argument) {
    const call = { script: `return (${script})(...arguments)`, args: [argument] };
    return this.send("ExecuteScript", call) as Promise<Awaited<Result>>;
  }

  /** With the mouse. */
  async click(xpath: string) {
    const element = await this.send("FindElement", { using: "xpath", value: xpath });
    await this.send("ElementClick", { id: element[ELEMENT_ID] });
  }

  async type(text: string) {
    const keys = [...text.replaceAll("\n", ENTER)];
    const actions = keys.flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    await this.send("PerformActions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  async screenshot() {
    return Buffer.from((await this.send("TakeScreenshot")) as string, "base64");
  }
}

export function findProgram(name: string) {
  return process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Each of Marionette's messages is its length in bytes, a colon, and JSON. */
async function* messagesFrom(socket: Socket) {
  let held = Buffer.alloc(0);
  for await (const chunk of socket) {
    held = Buffer.concat([held, chunk]);
    const start = held.indexOf(":") + 1;
    if (start === 0 || held.length < start + parseInt(held.toString("ascii", 0, start))) continue;
    yield JSON.parse(held.toString("utf8", start));
    held = Buffer.alloc(0);
  }
}

/** Debian has no geckodriver, so this speaks Marionette as that would. */
async function startFirefox([program]: string[]) {
  const [port, profile] = [await freePort(), mkdtempSync(join(tmpdir(), "typein-firefox-"))];
  writeFileSync(join(profile, "user.js"), `user_pref("marionette.port", ${port});`);
  const firefox = spawn(program, ["--headless", "--marionette", "--profile", profile], { stdio: "ignore" });
  const exited = once(firefox, "exit");
  const stop = async () => {
    firefox.kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  };
  try {
    let socket: Socket;
    await expect(() => once((socket = connect(port, "127.0.0.1")), "connect")).toPass(PATIENCE);
    const messages = messagesFrom(socket);
    await messages.next();
    let count = 0;
    const send = async (command: string, parameters: object = { full: false }) => {
      const message = JSON.stringify([0, ++count, `WebDriver:${command}`, parameters]);
      socket.write(`${Buffer.byteLength(message)}:${message}`);
      const [, , problem, result] = (await messages.next()).value;
      if (problem) throw new Error(`Firefox: ${problem.error}: ${problem.message}`);
      return result?.value;
    };
    await send("NewSession", {});
    return new Browser(send, () => (socket.destroy(), stop()));
  } catch (problem) {
    await stop();
    throw problem;
  }
}

/** WebKitGTK has no headless mode, so it is given an X server of its own. */
async function startWebKit([webDriver, xvfb]: string[]) {
  const screen = spawn(xvfb, ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]);
  const [display] = await once(screen.stdout, "data");
  const port = await freePort();
  const env = { ...process.env, DISPLAY: `:${String(display).trim()}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn(webDriver, [`--port=${port}`, "--host=127.0.0.1"], { env, stdio: "ignore" });
  const stop = () => [driver, screen].forEach((process) => process.kill());

  let address = `http://127.0.0.1:${port}`;
  const request = async (path: string, body?: object, method = body ? "POST" : "GET") => {
    const { value } = await (await fetch(address + path, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => request("/status")).toPass(PATIENCE);
    address += `/session/${(await request("/session", { capabilities: { alwaysMatch: {} } })).sessionId}`;
  } catch (problem) {
    stop();
    throw problem;
  }
  return new Browser(
    (command, parameters) => request(PATHS[command].replace("ID", String(parameters?.id)), parameters),
    () => request("", undefined, "DELETE").finally(stop),
  );
}

/** The programs that each needs, and Debian's packages for them. */
export const OTHER_BROWSERS = [
  { name: "Firefox", programs: ["firefox-esr"], packages: "firefox-esr", start: startFirefox },
  { name: "WebKit", programs: ["WebKitWebDriver", "Xvfb"], packages: "webkit2gtk-driver xvfb", start: startWebKit },
];
