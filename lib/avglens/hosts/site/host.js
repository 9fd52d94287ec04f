// The scripts' Host on the static site, where Python is in a worker. Served beside ui/scripts.
import { App } from "./app.js"
import { openingPreviews, openingReply } from "./opening.js"
import { Python } from "./python.js"
import { windowHost } from "./window.js"

/** @type {{ page: string; runtime: string; languages: string[]; uploadLimit: number; pythonBytes: number }} */
const settings = JSON.parse(document.querySelector("#settings")?.textContent ?? "")
const address = new URL("..", import.meta.url).href
const runtime = address + settings.runtime
const host = windowHost(address, `${runtime}plotly.js`)
let hasStarted = false

const python = new Python(runtime, settings.pythonBytes, () => {
  hasStarted = true
  // Only now, so that it finds the files downloaded. Browsers have it only on HTTPS and on this computer.
  navigator.serviceWorker?.register(`${address}offline.js`).catch(console.warn)
})
const plotly = host.loadPlotly()
plotly.then(() => python.start()) // any sooner, and its downloads would hold up the first picture

// Streamlit's two fonts, which the pages are measured for.
for (const [family, file] of Object.entries({ "Source Sans": "sans", "Source Code Pro": "code" })) {
  document.fonts.add(new FontFace(family, `url(${runtime}${file}.woff2)`, { weight: "200 900", display: "swap" }))
}

/** @type {Host} */
const siteHost = {
  ...host,
  loadPlotly: () => plotly,
  // A call is never given up, since nothing can lose it and asking again would only queue it twice.
  async call(name, json) {
    if (name === "previews") return (await openingPreviews(json)) ?? python.ask("preview", json)
    const opening = hasStarted ? undefined : await openingReply(json, address, settings.languages)
    if (opening) document.body.classList.add("has-page")
    return opening ?? python.ask("act", json)
  },
  async upload(file, token) {
    if (file.size > settings.uploadLimit) return { trouble: "too_large" }
    return python.ask("upload", await file.arrayBuffer(), host.tabId, token)
  },
  claim: (tokens) => python.ask("claim", tokens, host.tabId),
}
new App(siteHost, settings.page, "").attach(/** @type {Element} */ (document.querySelector("main")))
