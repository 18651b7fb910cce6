/** `playground.ts BUILT PAGE` writes the playground as one file that needs nothing else. */

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { bundle } from "./bundle.js";

const [built = "", page = ""] = process.argv.slice(2).map((path) => resolve(path));
const options = { entryPoints: ["playground/main.ts"], minify: true, write: false };
const { outputFiles = [] } = await bundle(built, options);
// esbuild escapes `</script`, but a scenario may open an HTML comment too.
const script = outputFiles.map(({ text }) => text.replaceAll("<!--", "\\x3c!--")).join("");
const hash = createHash("sha256").update(script).digest("base64");
const html = readFileSync("playground/index.html", "utf8").replace("SCRIPT_HASH", hash);
writeFileSync(
  page,
  html.replace("<script></script>", () => `<script>${script}</script>`),
);
