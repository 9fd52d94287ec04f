// Runs precompiling.py in Pyodide under Node.js, since bytecode belongs to one version of Python.
import { argv } from "node:process"
import { pathToFileURL } from "node:url"

const [runtime, stage] = argv.slice(2)
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href)
const python = await loadPyodide({ env: { PYTHONPATH: "/site/libraries:/site/app", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" } })
python.mountNodeFS("/site", stage)
python.pyimport("importlib").invalidate_caches()
try {
  python.pyimport("avglens.hosts.site.precompiling").main()
} catch (error) {
  throw String(error) // or Node.js prints all of Pyodide's one line
}
