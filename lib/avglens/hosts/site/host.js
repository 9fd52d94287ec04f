// The scripts' Host on the static site: Python is in a worker, python.js. Served beside ui/scripts.
import { App } from "./app.js"
import { windowHost } from "./window.js"

/** @type {{ page: string; runtime: string; languages: string[]; uploadLimit: number; pythonBytes: number }} */
const settings = JSON.parse(element("#settings").textContent)
const address = new URL("..", import.meta.url).href
const runtime = address + settings.runtime
const host = windowHost(address, `${runtime}plotly.js`)

/**
 * In the order of asking, by number.
 * @type {Map<number, (json: string | undefined) => void>}
 */
const waiting = new Map()
let asked = 0
const python = new Worker(new URL("python.js", import.meta.url), { type: "module", name: runtime })
python.onerror = showNotStarted
python.onmessage = ({ data }) => {
  if ("number" in data) {
    waiting.get(data.number)?.(data.json)
    waiting.delete(data.number)
  } else if ("bytes" in data) {
    element("#starting progress").setAttribute("value", String((0.9 * data.bytes) / settings.pythonBytes))
  } else if (data.started) {
    element("#starting").hidden = true
    // Only now, so that it finds the files downloaded. Browsers have it only on HTTPS and on this computer.
    navigator.serviceWorker?.register(`${address}offline.js`).catch(console.warn)
  } else showNotStarted()
}

// Streamlit's two fonts, which the pages are measured for.
for (const [family, file] of Object.entries({ "Source Sans": "sans", "Source Code Pro": "code" })) {
  document.fonts.add(new FontFace(family, `url(${runtime}${file}.woff2)`, { weight: "200 900", display: "swap" }))
}

/** @type {Host} */
const siteHost = {
  ...host,
  // A call is never given up, since nothing can lose it and asking again would only queue it twice.
  call: async (name, json) => (await opening(name, json)) ?? ask(name === "act" ? name : "preview", json),
  async upload(file, token) {
    if (file.size > settings.uploadLimit) return { trouble: "too_large" }
    return ask("upload", await file.arrayBuffer(), host.tabId, token)
  },
  claim: (tokens) => ask("claim", tokens, host.tabId),
}
new App(siteHost, settings.page, "").attach(element("main"))

/**
 * @template T
 * @param {string} name a function of answering.py
 * @param {unknown[]} values
 * @returns {Promise<Outcome<T>>}
 */
function ask(name, ...values) {
  python.postMessage({ number: ++asked, name, values })
  return new Promise((resolve) =>
    waiting.set(asked, (json) => resolve(json ? { reply: JSON.parse(json) } : { trouble: "failed" })),
  )
}

/**
 * A new visitor's first request has the reply that the build made for it.
 * @param {string} name
 * @param {string} json
 * @returns {Promise<Outcome<any> | undefined>}
 */
async function opening(name, json) {
  if (name !== "act" || element("#starting").hidden) return
  const { page, state, progress, actions, link, languages } = JSON.parse(json)
  if (page !== "explore" || state !== "{}" || progress !== "{}" || actions.length) return
  const codes = languages.map((/** @type {string} */ tag) => tag.slice(0, 2).toLowerCase())
  const spoken = [...codes, "en"].find((code) => settings.languages.includes(code))
  const linked = settings.languages.find((code) => link === `?lang=${code}`)
  if (link && !linked) return
  const file = new URL(`opening-${linked ? `${linked}-link` : spoken}.json`, import.meta.url)
  const text = await fetch(file)
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "")
  if (!text) return
  element("#starting").className = "beside-page"
  return { reply: JSON.parse(text.replaceAll("https://root.invalid/", address)) }
}

function showNotStarted() {
  element("#starting-text").hidden = element("#starting progress").hidden = true
  element("#not-started").hidden = false
}

/** @param {string} selector */
function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector))
}
