// The scripts' Host under Streamlit: Python is behind the routes of routes.py. Served beside ui/scripts.
import { App } from "./app.js"

const POST = /** @type {const} */ ({ method: "POST", headers: { "X-Avglens": "1" }, referrerPolicy: "no-referrer" })
/** @type {Record<number, Trouble>} */
const TROUBLE_BY_STATUS = { 413: "too_large", 502: "offline", 503: "offline", 504: "offline", 507: "full" }

/** @typedef {{ page: string; plotly: string; uploadLimit: number }} Settings */

/** @type {App | undefined} */
let app

/**
 * @param {{ data: Uint8Array; parentElement: Element }} component
 * @param {string} address
 */
export function mount(component, address) {
  /** @type {Settings} */
  const settings = JSON.parse(new TextDecoder().decode(component.data))
  app ??= new App(streamlitHost(address, settings), settings.page)
  app.attach(component.parentElement, settings.page)
}

/**
 * @param {string} address
 * @param {Settings} settings
 * @returns {Host}
 */
function streamlitHost(address, settings) {
  const routes = `${address}avglens/`
  const storageKey = `avglens:${new URL(address).pathname}`
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))
  return {
    address,
    query: location.search,
    reloaded: navigation.type === "reload",
    call: (name, json) => post(routes + name, json),
    upload: async (file) =>
      file.size > settings.uploadLimit ? { trouble: "too_large" } : post(`${routes}upload`, file),
    renew(tokens, leaving) {
      fetch(`${routes}hold`, { ...POST, body: JSON.stringify({ tokens, leaving }), keepalive: true }).catch(() => {})
    },
    showLink(query) {
      if (query !== location.search) history.replaceState(history.state, "", location.pathname + query)
    },
    showPage(url) {
      // Streamlit follows the history. Its own switch_page would add two entries.
      history.pushState({}, "", url)
      dispatchEvent(new PopStateEvent("popstate"))
    },
    load: (area) => withStorage(area, (storage) => storage.getItem(storageKey)),
    store: (area, text) => withStorage(area, (storage) => storage.setItem(storageKey, text)),
    loadPlotly: () => loadPlotly(`${routes}scripts/${settings.plotly}`),
  }
}

/**
 * @template T
 * @param {string} url
 * @param {string | File} body
 * @returns {Promise<Outcome<T>>}
 */
async function post(url, body) {
  try {
    const response = await fetch(url, { ...POST, body })
    return response.ok ? { reply: await response.json() } : { trouble: TROUBLE_BY_STATUS[response.status] ?? "failed" }
  } catch {
    return { trouble: "offline" }
  }
}

/**
 * Storage can be full or forbidden. The page then still works, and the link still holds the board.
 * @template T
 * @param {StorageArea} area
 * @param {(storage: Storage) => T} use
 */
function withStorage(area, use) {
  try {
    return use(area === "tab" ? sessionStorage : localStorage)
  } catch {
    return null
  }
}

/**
 * A reference of our own, since Streamlit replaces window.Plotly when it draws a chart.
 * @param {string} src
 * @returns {Promise<Plotly>}
 */
function loadPlotly(src) {
  return new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src })
    script.onload = () => resolve(Reflect.get(window, "Plotly"))
    document.head.append(script)
  })
}
