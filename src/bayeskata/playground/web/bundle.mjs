// node bundle.mjs SOURCES OUT: the page's and the worker's scripts, each with what it imports.
import { resolve } from "node:path";
import { build } from "esbuild";

const [sources, outdir] = process.argv.slice(2);
const shared = { bundle: true, format: "esm", outdir, nodePaths: [resolve("node_modules")] };

await build({ ...shared, entryPoints: [resolve(sources, "page.js")], minify: true });
await build({
  ...shared,
  entryPoints: [resolve(sources, "worker.js")],
  minifyWhitespace: true,
  external: ["node:*", "ws"], // Pyodide asks for these only under Node.js
});
