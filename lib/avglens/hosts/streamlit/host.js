// The scripts' Host under Streamlit: Python is behind the routes of routes.py. Served beside ui/scripts.
import { App } from "./app.js"

const RETRY_MS = 2000
/** @type {Record<number, Trouble>} */
const TROUBLE_BY_STATUS = { 413: "too_large", 502: "offline", 503: "offline", 504: "offline", 507: "full" }

/** @typedef {{ page: string; plotly: string; uploadLimit: number, waiting: string }} Settings */

/** @type {App | undefined} */
let app

/**
 * @param {{ data: Uint8Array; parentElement: Element }} component
 * @param {string} address
 */
export function mount(component, address) {
  /** @type {Settings} */
  const settings = JSON.parse(new TextDecoder().decode(component.data))
  app ??= new App(streamlitHost(address, settings), settings.page, settings.waiting)
  app.attach(component.parentElement)
}

/**
 * @param {string} address
 * @param {Settings} settings
 * @returns {Host}
 */
function streamlitHost(address, settings) {
  const routes = `${address}avglens/`
  const { pathname } = new URL(address)
  const keyOf = (/** @type {StorageArea} */ area) => `${area === "theme" ? "avglens-theme" : "avglens"}:${pathname}`
  const tabId = crypto.getRandomValues(new Uint32Array(2)).join("-")
  const headers = { "X-Avglens": tabId }
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))
  return {
    address,
    tabId,
    reloaded: navigation.type === "reload",
    query: () => location.search,
    call: (name, body, signal) => post(routes + name + roomQuery(), { body, signal, headers }),
    async upload(body, token, signal) {
      if (body.size > settings.uploadLimit) return { trouble: "too_large" }
      return post(`${routes}upload`, { body, signal, headers: { ...headers, "X-Avglens-Token": token } })
    },
    claim: (tokens, leaving) =>
      post(`${routes}hold`, { body: JSON.stringify({ tokens, leaving }), headers, keepalive: true }),
    showLink(url) {
      if (url !== location.origin + location.pathname + location.search) history.replaceState(history.state, "", url)
    },
    onHistory: (listener) => addEventListener("popstate", () => listener(location.origin + location.pathname)),
    showPage(url) {
      // Streamlit follows the history. Its own switch_page would add two entries.
      history.pushState({}, "", url)
      dispatchEvent(new PopStateEvent("popstate"))
    },
    showTheme: (colorScheme, background) => Object.assign(document.body.style, { colorScheme, background }),
    load: (area) => withStorage(area, (storage) => storage.getItem(keyOf(area))),
    store: (area, text) => withStorage(area, (storage) => storage.setItem(keyOf(area), text)),
    loadPlotly: () => loadPlotly(`${routes}scripts/${settings.plotly}`),
  }
}

/** Lets a proxy send all of a room's requests to one replica. */
function roomQuery() {
  const room = new URLSearchParams(location.search).get("room")
  return room ? `?room=${encodeURIComponent(room.toLowerCase())}` : ""
}

/**
 * @template T
 * @param {string} url
 * @param {RequestInit} request
 * @returns {Promise<Outcome<T>>}
 */
async function post(url, request) {
  try {
    const response = await fetch(url, { method: "POST", referrerPolicy: "no-referrer", ...request })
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
    script.onerror = () => setTimeout(() => resolve(loadPlotly(src)), RETRY_MS)
    document.head.append(script)
  })
}
