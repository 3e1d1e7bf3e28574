// node bundle.mjs SOURCES OUT BROWSER...: each script with what it imports.
import { resolve } from "node:path";
import { build } from "esbuild";

const [sources, outdir, ...target] = process.argv.slice(2);
const shared = { bundle: true, outdir, target, nodePaths: [resolve("node_modules")] };
const entries = (...names) => names.map((name) => resolve(sources, name));

await build({ ...shared, entryPoints: entries("workbench.js", "calculator.js", "progress.js"), minify: true });
await build({
  ...shared,
  entryPoints: entries("worker.js"),
  format: "esm",
  minifyWhitespace: true,
  external: ["node:*", "ws"], // Pyodide asks for these only under Node.js
});
