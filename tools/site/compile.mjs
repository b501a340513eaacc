// Runs compile.py in the site's own Python, since bytecode belongs to one version. Arguments: the folder of the work.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const work = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(work, "pyodide", "pyodide.mjs")));
// Bytecode that knows only the line of an error, and not its column, is a sixth smaller.
const env = { KEELBOOK_CONFIG: "/tmp/settings", PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const python = await loadPyodide({ env });
python.mountNodeFS("/work", work);
try {
  python.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
