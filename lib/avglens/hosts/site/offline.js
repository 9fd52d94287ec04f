// The service worker, which keeps one whole build.

/** @type {{ name: string; files: string[]; pages: Record<string, string> }} */
const BUILD = JSON.parse("writing.py fills this in")
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self))
const PATIENCE_MS = 3000
const ROOT = new URL(".", location.href).href
const CACHE = `avglens ${ROOT} ${BUILD.name}`
const FILES = BUILD.files.map((file) => ROOT + file)

worker.addEventListener("install", (event) => event.waitUntil(keepBuild()))
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()))
worker.addEventListener("fetch", (event) => {
  const { request } = event
  const url = new URL(request.url)
  const path = (url.origin + url.pathname).slice(ROOT.length).replace(/\/?(index\.html)?$/, "")
  if (FILES.includes(request.url)) event.respondWith(keptOrFetched(request.url))
  else if (request.mode === "navigate" && Object.hasOwn(BUILD.pages, path)) event.respondWith(openPage(url, path))
})

async function keepBuild() {
  const cache = await caches.open(CACHE)
  const keep = async (/** @type {string} */ url) => {
    const response = await keptOrFetched(url)
    if (!response.ok) throw new Error(`Could not load ${url}`)
    await cache.put(url, response)
  }
  await Promise.all(FILES.map(keep))
  await worker.skipWaiting()
}

async function dropOtherBuilds() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`avglens ${ROOT} `) && name !== CACHE) await caches.delete(name)
  }
  await worker.clients.claim()
}

/**
 * A file's address changes with its content, so any copy will do.
 * @param {string} url
 */
async function keptOrFetched(url) {
  return (await caches.match(url)) ?? fetch(url, { cache: "force-cache" })
}

/**
 * The server's page names the newest build. Without it, the kept page names the kept one.
 * @param {URL} url
 * @param {string} path
 */
async function openPage(url, path) {
  if (path && url.pathname.endsWith(path)) return Response.redirect(`${ROOT}${path}/${url.search}`)
  const fresh = fetch(url, { cache: "no-cache", redirect: "manual" }).catch(() => undefined)
  const response = await Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))])
  return response && response.status < 500 ? response : keptOrFetched(ROOT + BUILD.pages[path])
}
