// The part of a Host that is the same wherever the app has a window and an address to itself. Served beside ui/scripts.

const RETRY_MS = 2000

/**
 * @param {string} address the app's root URL
 * @param {string} plotlyUrl
 * @returns {Omit<Host, "call" | "upload" | "claim">}
 */
export function windowHost(address, plotlyUrl) {
  const { pathname } = new URL(address)
  // Frames on one course page share its tab's storage, and each needs a board of its own.
  const frame = Array.from({ length: parent.length }, (_, at) => parent[at]).indexOf(window)
  const names = { tab: frame > 0 ? `avglens-frame-${frame}` : "avglens", progress: "avglens", theme: "avglens-theme" }
  const keyOf = (/** @type {StorageArea} */ area) => `${names[area]}:${pathname}`
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))
  return {
    address,
    tabId: crypto.getRandomValues(new Uint32Array(2)).join("-"),
    reloaded: navigation.type === "reload",
    query: () => location.search,
    showLink(url) {
      if (url !== location.origin + location.pathname + location.search) history.replaceState(history.state, "", url)
    },
    onHistory: (listener) => addEventListener("popstate", () => listener(location.origin + location.pathname)),
    showPage: (url) => history.pushState({}, "", url),
    showTheme: (colorScheme, background) => Object.assign(document.body.style, { colorScheme, background }),
    load: (area) => withStorage(area, (storage) => storage.getItem(keyOf(area))),
    store: (area, text) => withStorage(area, (storage) => storage.setItem(keyOf(area), text)),
    loadPlotly: () => loadPlotly(plotlyUrl),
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
