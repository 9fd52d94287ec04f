// The worker in which Python runs. python.js names it after the runtime's folder.
const runtime = self.name
let bytes = 0

// Pyodide reports neither how far its downloads are nor that one has failed.
const plainFetch = self.fetch
self.fetch = (...request) => {
  const fetching = plainFetch(...request)
  fetching.then((response) => count(response.clone())).catch(fail)
  return fetching
}

const starting = start()
starting.then(() => postMessage({ started: true }), fail)

self.onmessage = async ({ data: { number, name, values } }) => {
  const answering = await starting
  if (name === "preview") await new Promise((resolve) => setTimeout(resolve)) // a click that is waiting goes first
  try {
    postMessage({ number, json: answering[name](...values) })
  } catch (error) {
    console.error(error)
    // Any other error, such as the browser's stack running out, leaves the interpreter in an unknown state.
    postMessage({ number, crashed: !(error instanceof Error && error.name === "PythonError") })
  }
}

async function start() {
  const packs = Promise.all([unpacked(`${runtime}libraries.pack`), unpacked(new URL("app.pack", import.meta.url))])
  const { loadPyodide } = await import(`${runtime}pyodide.js`)
  const python = await loadPyodide({
    indexURL: runtime,
    env: { PYTHONPATH: "/site/libraries:/site/app" },
    createPyodideModule: async (/** @type {object} */ options) =>
      (await import(`${runtime}pyodide.asm.js`)).default(options),
    async fsInit(/** @type {any} */ fileSystem) {
      const [libraries, app] = await packs
      for (const [folder, files] of Object.entries({ libraries, app })) {
        for (const [name, content] of files) {
          const path = `/site/${folder}/${name}`
          fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")))
          fileSystem.writeFile(path, content, { canOwn: true })
        }
      }
    },
  })
  python.pyimport("gc").disable() // until all is imported
  const answering = python.pyimport("avglens.hosts.site.answering")
  answering.start()
  return answering
}

/**
 * The files that building.py packed.
 * @param {string | URL} url
 */
async function unpacked(url) {
  const { body } = await fetch(url)
  const pack = new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer())
  let end = pack.indexOf("\n".charCodeAt(0)) + 1
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(pack.subarray(0, end)))
  return new Map(Object.entries(sizes).map(([name, size]) => [name, pack.subarray(end, (end += size))]))
}

/** @param {Response} response */
async function count({ ok, url, body }) {
  if (!ok || !body) throw new Error(`Could not load ${url}`)
  await body.pipeTo(new WritableStream({ write: (chunk) => postMessage({ bytes: (bytes += chunk.length) }) }))
}

/** @param {unknown} error */
function fail(error) {
  console.error(error)
  postMessage({ started: false })
}
