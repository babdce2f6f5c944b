const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function escapeHtml(text: string, special: RegExp): string {
  return text.replace(special, (character) => ENTITIES[character]);
}

/** HTML that runs a listing, or whatever the attributes name, in another page. `site` is the address of this one. */
export function embedSnippet(site: string, attributes: Readonly<Record<string, string>>, listing = ""): string {
  const quoted = (value: string): string => `"${escapeHtml(value, /[&<>"]/g)}"`;
  const named = Object.entries(attributes).map(([name, value]) => `${name}=${quoted(value)}`);
  // Markdown takes a blank line for the end of the HTML.
  const lines = listing.split("\n").filter((line) => line.trim() !== "");
  const text = lines.length === 0 ? "" : `\n${escapeHtml(lines.join("\n"), /[&<>]/g)}\n`;
  return [
    `<script type="module" src=${quoted(new URL("embed.js", site).href)}></script>`,
    `<typein-machine ${named.join(" ")} autostart>${text}</typein-machine>`,
  ].join("\n");
}
