// The scripts' Host in a notebook, inside the frame that view.js makes. Sent beside ui/scripts.
import { App } from "./app.js"
import { closest } from "./dom.js"

// Where the `avglens` command serves the app, so that a link from here opens there.
const ADDRESS = "http://127.0.0.1:8501/"

/** @param {NotebookView} view */
export function mount(view) {
  const { styles, fonts, waiting } = view.page
  document.head.append(Object.assign(document.createElement("style"), { textContent: styles }))
  for (const [family, base64] of Object.entries(fonts)) {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))
    document.fonts.add(new FontFace(family, bytes, { weight: "200 900" }))
  }
  const url = new URL(view.url, ADDRESS)
  new App(notebookHost(view, url.search), url.pathname.slice(1) || "explore", waiting).attach(document.body)
  view.isOpen = true
  addEventListener("click", (event) => openLinkHere(view, event))
}

/**
 * @param {NotebookView} view
 * @param {string} query
 * @returns {Host}
 */
function notebookHost(view, query) {
  const tabId = "notebook-" + crypto.getRandomValues(new Uint32Array(2)).join("-")
  const showUrl = (/** @type {string} */ url) => view.isOpen && (view.url = url)
  view.stored.theme ??= hasLightText(view.output) ? "dark" : "light"
  return {
    address: ADDRESS,
    tabId,
    reloaded: view.isOpen,
    query: () => query,
    call: (name, json, signal) => until(signal, view.ask(name, json)),
    async upload(file, token, signal) {
      if (file.size > view.page.uploadLimit) return { trouble: "too_large" }
      return until(signal, view.ask("upload", file, { tab: tabId, token }))
    },
    claim() {}, // nothing expires in the kernel
    showLink: showUrl,
    showPage: showUrl,
    onHistory() {},
    showTheme: (colorScheme, background) => Object.assign(document.documentElement.style, { colorScheme, background }),
    load: (area) => view.stored[area] ?? null,
    store: (area, text) => (view.stored[area] = text),
    async loadPlotly() {
      const { reply } = await view.ask("plotly")
      document.head.append(Object.assign(document.createElement("script"), { textContent: reply }))
      return Reflect.get(window, "Plotly")
    },
  }
}

/**
 * @template T
 * @param {AbortSignal} signal
 * @param {Promise<Outcome<T>>} outcome
 * @returns {Promise<Outcome<T>>}
 */
function until(signal, outcome) {
  return new Promise((resolve) => {
    signal.addEventListener("abort", () => resolve({ trouble: "offline" }))
    outcome.then(resolve, () => resolve({ trouble: "offline" })) // the line to a kernel that has gone throws
  })
}

/**
 * No server would answer a new tab.
 * @param {NotebookView} view
 * @param {MouseEvent} event
 */
function openLinkHere(view, event) {
  const url = closest(event.target, "a")?.getAttribute("href")
  if (event.defaultPrevented || !url?.startsWith(ADDRESS)) return
  event.preventDefault()
  Object.assign(view, { url, isOpen: false })
  location.reload()
}

/**
 * The one sign of a dark theme that all notebooks share.
 * @param {HTMLElement} element
 */
function hasLightText(element) {
  const [, green] = getComputedStyle(element).color.match(/[\d.]+/g) ?? []
  return Number(green) > 127
}
