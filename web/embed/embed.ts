// The site's embed.js, and the package's typein/embed. A server that renders a page may import it too.
import { machineElementClass } from "./element.ts";

if ("customElements" in globalThis && customElements.get("typein-machine") === undefined) {
  const site = new URL(/* @vite-ignore */ ".", import.meta.url).href;
  customElements.define("typein-machine", machineElementClass(site));
}
