#!/usr/bin/env node
import { EXIT, tell } from "./command/console.ts";
import { explainRefusal } from "./command/files.ts";
import { main } from "./command/main.ts";

// A reader such as `head` may go away early, which is no failure of ours and changes no status.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  tell(`typein: ${(explainRefusal("write", "standard output", error) as Error).message}`);
  process.exit(EXIT.unusable);
});
process.stderr.on("error", () => undefined);

await main(process.argv);
