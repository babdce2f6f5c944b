// Where the tests and the benchmark look for other people's files. docs/contributing.md says where each comes from.
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export const SHARED = resolve(process.env.TYPEIN_SHARED ?? join(import.meta.dirname, "../../../shared"));
export const VECTORS = resolve(process.env.TYPEIN_VECTORS ?? join(SHARED, "vectors"));
export const OUTSIDE = resolve(process.env.TYPEIN_OUTSIDE ?? join(homedir(), ".cache/typein/outside"));
