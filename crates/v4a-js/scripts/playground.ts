/**
 * `playground.ts BUILT PAGE [REPOSITORY]` writes the playground as one file that needs nothing else.
 * Given the repository's address, the page links to the manual there.
 */

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";

import { bundle } from "./bundle.js";

const [built = "", page = ""] = process.argv.slice(2, 4).map((path) => resolve(path));
const repository = process.argv[4] ?? "";
const libraries = new Set<string>();

async function bundled(entry: string, define: Record<string, string> = {}): Promise<string> {
  const options = { entryPoints: [entry], minify: true, write: false, metafile: true, define };
  const { outputFiles = [], metafile } = await bundle(built, options);
  for (const input of Object.keys(metafile?.inputs ?? {})) {
    const library = /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input);
    if (library) libraries.add(library[0]);
  }
  return outputFiles.map(({ text }) => text).join("");
}

/** The libraries' licences ask that their notices go with each copy. */
function licences(): string {
  const notice = (library: string): string =>
    `${relative("node_modules", library)}\n\n${readFileSync(`${library}/LICENSE`, "utf8")}`;
  return `<!--\nThis page includes these libraries.\n\n${[...libraries].map(notice).join("\n")}-->\n`;
}

const worker = await bundled("playground/engine/worker.ts");
const main = await bundled("playground/main.ts", { WORKER_SCRIPT: JSON.stringify(worker) });
// esbuild escapes `</script`, but a scenario may open an HTML comment too.
const script = main.replaceAll("<!--", "\\x3c!--");
const style = await bundled("playground/style.css");
const html = readFileSync("playground/index.html", "utf8")
  .replace("REPOSITORY", () => repository)
  .replace("SCRIPT_HASH", createHash("sha256").update(script).digest("base64"))
  .replace("<style></style>", () => `<style>${style}</style>`)
  .replace("<script></script>", () => `<script>${script}</script>`);
writeFileSync(page, html + licences());
