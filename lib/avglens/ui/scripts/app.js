// Shows each reply. Python works out everything; these scripts only display it.
import { Banner } from "./banner.js"
import { closest } from "./dom.js"
import { perform } from "./effects.js"
import { FigureDisplay } from "./figure_view.js"
import { fitToScreen } from "./fit.js"
import { listen, showPending } from "./input.js"
import { Lighting } from "./lighting.js"
import { LikelyClick } from "./likely_click.js"
import { patch } from "./patch.js"
import { Plots } from "./plots.js"
import { Requests } from "./requests.js"
import { Theme } from "./theme.js"
import { Uploads } from "./uploads.js"

const AFTER_PAINT_MS = 30
// Safari throws at the 101st change of address in 10 seconds.
const BETWEEN_ADDRESSES_MS = 150

export class App {
  /** @type {{page: string, reply: Reply} | undefined} */
  #shown
  #addressTimer = 0
  #addressChangedAt = 0

  /**
   * @param {Host} host
   * @param {string} page
   * @param {string} waitingHtml what stands on the page until the first reply
   */
  constructor(host, page, waitingHtml) {
    this.host = host
    this.root = Object.assign(document.createElement("div"), { className: "avglens" })
    this.content = Object.assign(document.createElement("div"), { innerHTML: waitingHtml })
    this.liveRegion = Object.assign(document.createElement("p"), { className: "unseen", ariaLive: "polite" })
    this.root.append(this.content, this.liveRegion)
    this.plots = new Plots(this.root, host)
    this.banner = new Banner(this.root)
    this.uploads = new Uploads(host, this.banner)
    this.requests = new Requests(this, page)
    this.likelyClick = new LikelyClick(this)
    this.lighting = new Lighting(this.root)
    this.figure = new FigureDisplay(this)
    this.theme = new Theme(this)
    listen(this)
    addEventListener("resize", () => fitToScreen(this.root))
    document.fonts.addEventListener("loadingdone", () => fitToScreen(this.root))
    host.onHistory((url) => this.#followHistory(url))
    this.requests.refresh()
  }

  /**
   * The host calls this whenever it has rebuilt its own page, or changed the address.
   * @param {Element} parent
   */
  attach(parent) {
    if (this.root.parentNode !== parent) {
      parent.append(this.root)
      if (this.#shown) this.#focusPage()
    }
    this.theme.show()
    this.#updateAddressSoon()
    requestAnimationFrame(() => this.plots.refresh())
  }

  /** @param {string} page */
  goTo(page) {
    if (page === this.requests.page || !this.#shown) return
    this.#updateAddress()
    this.requests.turnTo(page)
    this.host.showPage(this.#shown.reply.paths[page])
  }

  /**
   * @param {string} page
   * @param {Reply} reply
   */
  show(page, reply) {
    if (this.#shown && this.#shown.page !== page) this.root.scrollIntoView()
    // As it opens, a frame must not scroll the page around it, or take that page's focus.
    const staysPut = !this.#shown && window !== top
    this.#shown = { page, reply }
    const hadFocus = this.root.contains(document.activeElement)
    const openerId = closest(document.activeElement, "[data-opener]")?.dataset.opener
    patch(this.content, reply.html, reply.rows)
    if (hadFocus && !this.root.contains(document.activeElement)) {
      // An opener that is not on show is in the menu.
      const opener = openerId && [openerId, "open-menu"].map((id) => document.getElementById(id)).find(isOnShow)
      if (opener) opener.focus()
      else this.#focusPage()
    }
    showPending(this)
    this.figure.show(reply.figure)
    this.lighting.update()
    this.plots.drawMarked()
    fitToScreen(this.root)
    if (!reply.effects.some(({ effect }) => effect === "announce")) this.liveRegion.textContent = ""
    for (const effect of reply.effects) {
      if (!(staysPut && ["scroll", "focus"].includes(effect.effect))) perform(effect, this)
    }
    this.#updateAddressSoon()
  }

  /**
   * Back and Forward turn the page, and leave the work as it is.
   * @param {string} url
   */
  #followHistory(url) {
    const paths = this.#shown?.reply.paths ?? {}
    const page = Object.keys(paths).find((name) => paths[name] === url)
    if (page && page !== this.requests.page) this.requests.turnTo(page)
    else this.#updateAddressSoon()
  }

  #focusPage() {
    this.root.querySelector("h1")?.focus({ preventScroll: true })
  }

  #updateAddressSoon() {
    const wait = Math.max(AFTER_PAINT_MS, this.#addressChangedAt + BETWEEN_ADDRESSES_MS - performance.now())
    clearTimeout(this.#addressTimer)
    this.#addressTimer = setTimeout(() => this.#updateAddress(), wait)
  }

  #updateAddress() {
    if (this.#shown?.page !== this.requests.page) return
    const { title, language, link, paths } = this.#shown.reply
    if (document.title !== title) document.title = title
    if (document.documentElement.lang !== language) document.documentElement.lang = language
    if (link !== null) this.host.showLink(paths[this.#shown.page] + link)
    this.#addressChangedAt = performance.now()
  }
}

/** @param {HTMLElement | null} element */
function isOnShow(element) {
  return Boolean(element?.offsetParent)
}
