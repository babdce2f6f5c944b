import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { InputError } from "../../tapes/common/input-error.ts";
import { print, tell } from "./console.ts";

const LOOPBACK = "127.0.0.1";
/** A browser keeps ROMs and work by address, so the port should be the same from day to day. */
const USUAL_PORT = 1984;
const ANY_PORT = 0;

export async function serve({ port }: { readonly port?: number }): Promise<void> {
  const site = fileURLToPath(new URL(/* @vite-ignore */ "site", import.meta.url));
  if (!existsSync(join(site, "index.html"))) throw new InputError("the page has not been built; run `npm start`");
  const server = createServer(sirv(site, { dev: true, etag: true }));
  const listen = (on: number): Promise<void> =>
    new Promise((resolve, reject) => server.once("error", reject).listen(on, LOOPBACK, resolve));
  try {
    await listen(port ?? USUAL_PORT);
  } catch (error) {
    const why = (error as NodeJS.ErrnoException).code === "EADDRINUSE" ? "is in use" : "cannot be used";
    if (port !== undefined) throw new InputError(`port ${port} ${why}; choose another with --port`);
    tell(`port ${USUAL_PORT} ${why}, so this is another. The browser keeps ROMs and work separately for each.`);
    await listen(ANY_PORT);
  }
  print(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
}
