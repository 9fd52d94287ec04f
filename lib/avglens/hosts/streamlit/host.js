// The scripts' Host under Streamlit: Python is behind the routes of routes.py. Served beside ui/scripts.
import { App } from "./app.js"
import { windowHost } from "./window.js"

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
  const host = windowHost(address, `${routes}scripts/${settings.plotly}`)
  const headers = { "X-Avglens": host.tabId }
  return {
    ...host,
    call: (name, body, signal) => post(routes + name + roomQuery(), { body, signal, headers }),
    async upload(body, token, signal) {
      if (body.size > settings.uploadLimit) return { trouble: "too_large" }
      return post(`${routes}upload`, { body, signal, headers: { ...headers, "X-Avglens-Token": token } })
    },
    claim: (tokens, leaving) =>
      post(`${routes}hold`, { body: JSON.stringify({ tokens, leaving }), headers, keepalive: true }),
    showPage(url) {
      // Streamlit follows the history. Its own switch_page would add two entries.
      host.showPage(url)
      dispatchEvent(new PopStateEvent("popstate"))
    },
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
