// Shows each reply. Python works out everything; these scripts only display it.
import { perform } from "./effects.js"
import { FigureDisplay } from "./figure_view.js"
import { listen, showPending } from "./input.js"
import { Lighting } from "./lighting.js"
import { patch } from "./patch.js"
import { Plots } from "./plots.js"
import { Requests } from "./requests.js"

// After the paint, and not for each of many quick edits: browsers limit how often the address may change.
const ADDRESS_MS = 30

export class App {
  /** @type {{ page: string; reply: Reply } | undefined} */
  #shown
  /** The page that the host's address is at. */
  #hostPage = ""
  #addressTimer = 0

  /**
   * @param {Host} host
   * @param {string} page
   */
  constructor(host, page) {
    this.host = host
    this.root = Object.assign(document.createElement("div"), { className: "avglens" })
    this.content = document.createElement("div")
    this.liveRegion = Object.assign(document.createElement("p"), { className: "unseen", ariaLive: "polite" })
    this.root.append(this.content, this.liveRegion)
    this.plots = new Plots(this.root, host.loadPlotly())
    this.requests = new Requests(host, page, this.root, (page, reply) => this.#show(page, reply))
    this.lighting = new Lighting(this.root)
    this.figure = new FigureDisplay(this)
    listen(this)
    this.requests.send()
  }

  /**
   * The host calls this for each page, and again when its theme changes.
   * @param {Element} parent
   * @param {string} page
   */
  attach(parent, page) {
    if (this.root.parentNode !== parent) {
      parent.append(this.root)
      if (this.#hostPage) this.#focusPage()
    }
    if (page !== this.#hostPage) this.requests.turnTo(page)
    this.#hostPage = page
    this.#updateAddress()
    requestAnimationFrame(() => this.plots.refresh())
  }

  /** @param {string} page */
  goTo(page) {
    if (page === this.requests.page || !this.#shown) return
    this.requests.turnTo(page)
    this.host.showPage(this.#shown.reply.paths[page])
  }

  /**
   * @param {string} page
   * @param {Reply} reply
   */
  #show(page, reply) {
    this.#shown = { page, reply }
    const hadFocus = this.root.contains(document.activeElement)
    patch(this.content, reply.html, reply.rows)
    if (hadFocus && !this.root.contains(document.activeElement)) this.#focusPage()
    showPending(this)
    this.figure.show(reply.figure)
    this.lighting.update()
    this.plots.drawMarked()
    for (const effect of reply.effects) perform(effect, this)
    clearTimeout(this.#addressTimer)
    this.#addressTimer = setTimeout(() => this.#updateAddress(), ADDRESS_MS)
  }

  #focusPage() {
    this.root.querySelector("h1")?.focus({ preventScroll: true })
  }

  #updateAddress() {
    if (this.#shown?.page !== this.#hostPage) return
    const { title, language, link } = this.#shown.reply
    if (document.title !== title) document.title = title
    if (document.documentElement.lang !== language) document.documentElement.lang = language
    if (link !== null) this.host.showLink(link)
  }
}
