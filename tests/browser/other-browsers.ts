// Playwright's own Firefox and WebKit are patched builds. These drive the ones that people install.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { delimiter, join } from "node:path";
import { expect, firefox } from "@playwright/test";

export interface Browser {
  goTo(url: string): Promise<unknown>;
  /** Runs a function in the page. */
  run<Argument, Result>(script: (argument: Argument) => Result, argument?: Argument): Promise<Awaited<Result>>;
  /** With the mouse. */
  click(xpath: string): Promise<unknown>;
  type(text: string): Promise<unknown>;
  screenshot(): Promise<Buffer>;
  close(): Promise<unknown>;
}

const WINDOW = { width: 1280, height: 800 };
const [ELEMENT_ID, ENTER] = ["element-6066-11e4-a52e-4f735466cecf", "\uE007"];

export function findProgram(name: string) {
  return process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

async function startFirefox([executablePath]: string[]): Promise<Browser> {
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath, args: [] });
  const page = await browser.newPage({ viewport: WINDOW });
  return {
    goTo: (url) => page.goto(url),
    run: (script, argument) => page.evaluate(script, argument),
    click: (xpath) => page.locator(`xpath=${xpath}`).click(),
    type: (text) => page.keyboard.type(text),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK has no headless mode, so it is given an X server of its own. */
async function startWebKit([webDriver, xvfb]: string[]): Promise<Browser> {
  const screen = spawn(xvfb, ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]);
  const [display] = await once(screen.stdout, "data");
  const port = await freePort();
  const env = { ...process.env, DISPLAY: `:${String(display).trim()}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn(webDriver, [`--port=${port}`, "--host=127.0.0.1"], { env, stdio: "ignore" });
  const stop = () => [driver, screen].forEach((process) => process.kill());

  let address = `http://127.0.0.1:${port}`;
  const send = async (path: string, body?: object, method = body ? "POST" : "GET") => {
    const { value } = await (await fetch(address + path, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => send("/status")).toPass({ timeout: 60_000 });
    const capabilities = { alwaysMatch: { timeouts: { implicit: 60_000 } } };
    address += `/session/${(await send("/session", { capabilities })).sessionId}`;
    await send("/window/rect", WINDOW);
  } catch (problem) {
    stop();
    throw problem;
  }
  return {
    goTo: (url) => send("/url", { url }),
    run: (script, argument) => send("/execute/sync", { script: `return (${script})(...arguments)`, args: [argument] }),
    async click(value) {
      const element = await send("/element", { using: "xpath", value });
      await send(`/element/${element[ELEMENT_ID]}/click`, {});
    },
    type(text) {
      const keys = [...text.replaceAll("\n", ENTER)];
      const actions = keys.flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
      return send("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    screenshot: async () => Buffer.from(await send("/screenshot"), "base64"),
    close: () => send("", undefined, "DELETE").finally(stop),
  };
}

/** The programs that each needs, and Debian's packages for them. */
export const OTHER_BROWSERS = [
  { name: "Firefox", programs: ["firefox-esr"], packages: "firefox-esr", start: startFirefox },
  { name: "WebKit", programs: ["WebKitWebDriver", "Xvfb"], packages: "webkit2gtk-driver xvfb", start: startWebKit },
];
