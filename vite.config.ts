import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { cardPictures } from "./scripts/build/cards-plugin.ts";
import { SUPPLIED_ROMS } from "./scripts/build/spectrum-rom.ts";

const POLICY = "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; form-action 'none'";

/** A static host sends no headers of ours, so the policy goes in the page. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: (html) =>
    html.replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    <title>`),
};

const suppliedRoms: Plugin = {
  name: "supplied-roms",
  generateBundle() {
    for (const [fileName, read] of Object.entries(SUPPLIED_ROMS))
      this.emitFile({ type: "asset", fileName, source: read() });
  },
  configureServer({ middlewares }) {
    for (const [name, read] of Object.entries(SUPPLIED_ROMS))
      middlewares.use(`/${name}`, (_request, response) => response.end(read()));
  },
};

const offline = VitePWA({
  injectRegister: false,
  includeManifestIcons: false,
  manifest: {
    name: "Typein",
    short_name: "Typein",
    description: "Type in and run BASIC listings on five 1980s micros.",
    theme_color: "#f8f3e7",
    background_color: "#f8f3e7",
    icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
  },
  // A new release waits until every tab has closed, since an open tab may yet ask for the old one's scripts.
  workbox: {
    globPatterns: ["**/*.{html,js,css,svg,woff2,rom}", "cards/*.png"],
    // The reader of pictures is large, and is kept once it has been used.
    globIgnores: ["assets/{scan-reader,pdf-document,ort}*"],
    runtimeCaching: [
      {
        urlPattern: /\/assets\//,
        handler: "CacheFirst",
        options: { cacheName: "reader", expiration: { maxEntries: 16 } },
      },
    ],
    clientsClaim: true,
    inlineWorkboxRuntime: true,
  },
});

export default defineConfig({
  root: "web",
  base: "./",
  plugins: [contentSecurityPolicy, suppliedRoms, cardPictures, offline],
  // The emulation runs faster with its tables left as constants.
  worker: { format: "es", rolldownOptions: { output: { topLevelVar: false } } },
  build: {
    outDir: "../dist/site",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: { index: `${import.meta.dirname}/web/index.html`, embed: `${import.meta.dirname}/web/embed/embed.ts` },
      // Other people's pages name embed.js, so it has no hash.
      output: { entryFileNames: ({ name }) => (name === "embed" ? "embed.js" : "assets/[name]-[hash].js") },
    },
  },
});
