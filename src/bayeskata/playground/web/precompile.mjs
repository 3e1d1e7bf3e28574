// node precompile.mjs SCRIPT OUT: bytecode must come from the very Python that will run it.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

process.on("uncaughtException", (error) => {
  console.error(error.message); // Node.js would print Pyodide's whole source, which is one line
  process.exit(1);
});

const [script, out] = process.argv.slice(2);
// The same bytes at every build, and no column numbers, which weigh more than the code itself.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/out", out);
pyodide.runPython(readFileSync(script, "utf-8"));
pyodide.runPython(`precompile(next(p for p in sys.path if p.endswith(".zip")), "/out")`);
