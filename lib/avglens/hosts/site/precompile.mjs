// Runs precompiling.py in Pyodide under Node.js, since bytecode belongs to one version of Python.
import { argv } from "node:process"
import { pathToFileURL } from "node:url"

const [runtime, stage] = argv.slice(2)
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href)
// Columns for tracebacks would be a fifth of the bytecode.
const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" } })
python.mountNodeFS("/site", stage)
python.pyimport("sys").path.push("/site/libraries", "/site/app")
try {
  python.pyimport("avglens.hosts.site.precompiling").main()
} catch (error) {
  throw String(error) // or Node.js prints all of Pyodide's one line
}
