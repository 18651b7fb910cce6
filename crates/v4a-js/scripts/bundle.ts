/** Bundles the source around what Rust has built. */

import { join, resolve } from "node:path";

import { type BuildOptions, type Plugin, build } from "esbuild";

/** `built` has `v4a.js` and `v4a_bg.wasm` from wasm-bindgen, and `corpus.json`. */
export function bundle(
  built: string,
  options: BuildOptions,
  links: Record<string, string> = {},
): ReturnType<typeof build> {
  const module = join(built, "v4a_bg.wasm");
  const inside = {
    "#load": resolve("js/load/web.ts"),
    "#wasm-glue": join(built, "v4a.js"),
    "#wasm-base64": module,
    "#corpus": join(built, "corpus.json"),
  };
  const plugins = [linking({ ...inside, ...links })];
  return build({
    bundle: true,
    target: "es2022",
    loader: { ".wasm": "base64" },
    plugins,
    absWorkingDir: resolve(),
    ...options,
  });
}

/** An import that is linked to an absolute path is bundled, and any other stays an import. */
function linking(links: Record<string, string>): Plugin {
  return {
    name: "links",
    setup(bundler): void {
      bundler.onResolve({ filter: /./ }, ({ path }) => {
        const link = links[path];
        return link ? { path: link, external: resolve(link) !== link } : null;
      });
    },
  };
}
