import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import imports from "eslint-plugin-import-x";
import typescript from "typescript-eslint";

/** Imports point one way. Each top-level folder lists the others that it may use. */
const MAY_USE = {
  cores: [],
  tapes: [],
  "roms-loader": ["tapes"],
  machines: ["cores", "tapes", "roms-loader"],
  web: ["machines", "tapes", "roms-loader"],
  scripts: ["machines", "tapes", "roms-loader"],
};
/** Inside these folders, each part may use only those that come before it. */
const INNER_ORDER = {
  tapes: [
    "common",
    "identify",
    "archive",
    "cassette",
    "basic",
    "discs",
    "cartridges",
    "listings",
    "programs",
    "doctor",
  ],
  web: ["player", "storage", "jobs", "ui", "features", "app"],
  "web/features": [
    ...["roms", "machines", "editor", "lesson", "tape", "discs", "debugger", "scan"],
    ...["library", "snapshots", "share", "options", "open"],
  ],
};
const ZONES = [
  ...Object.entries(INNER_ORDER).flatMap(([folder, parts]) =>
    parts.slice(1).map((part, index) => ({
      target: parts.slice(0, index + 1).map((earlier) => `${folder}/${earlier}`),
      from: `${folder}/${part}`,
    })),
  ),
  { target: "web/embed", from: "web", except: ["embed", "player", "jobs"] },
  { target: INNER_ORDER.web.map((part) => `web/${part}`), from: "web/embed" },
].map((zone) => ({ ...zone, message: "See docs/architecture.md." }));
const DOM_GLOBALS = ["window", "document", "navigator", "localStorage", "indexedDB", "self"];
const NODE_GLOBALS = ["process", "Buffer", "require"];

function layer(folder) {
  const banned = Object.keys(MAY_USE).filter((other) => other !== folder && !MAY_USE[folder].includes(other));
  const patterns = [{ regex: `^(\\.\\./)+(${banned.join("|")}|tests)/`, message: "See docs/architecture.md." }];
  if (folder !== "scripts") patterns.push({ regex: "^node:", message: "Only scripts/ touches Node." });
  const globals = [...(folder === "web" ? [] : DOM_GLOBALS), ...(folder === "scripts" ? [] : NODE_GLOBALS)];
  return {
    files: [`${folder}/**/*.{ts,tsx}`],
    plugins: { "import-x": imports },
    settings: {
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/parsers": { "@typescript-eslint/parser": [".ts", ".tsx"] },
    },
    rules: {
      "import-x/no-restricted-paths": ["error", { zones: ZONES, basePath: import.meta.dirname }],
      // An import of types alone is gone at run time, and does not count.
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "no-restricted-imports": ["error", { patterns }],
      "no-restricted-globals": ["error", ...globals],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  };
}

export default defineConfig(
  { ignores: ["dist", "test-results", "playwright-report"] },
  js.configs.recommended,
  typescript.configs.strict,
  { rules: { eqeqeq: "error" } },
  { files: ["**/*.js"], languageOptions: { globals: { URL: "readonly", console: "readonly", process: "readonly" } } },
  ...Object.keys(MAY_USE).map(layer),
);
