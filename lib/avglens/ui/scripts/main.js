// Mounts the page in Streamlit and shows each reply. Python works out everything; these scripts only display it.
import { perform } from "./effects.js"
import { Exchange } from "./exchange.js"
import { listen, showPending } from "./input.js"
import { Lens } from "./lens.js"
import { patch } from "./patch.js"
import { Plots } from "./plots.js"

let app

export function mount(component, address) {
  const settings = JSON.parse(new TextDecoder().decode(component.data))
  app ??= new App(address, settings)
  app.attach(component, settings.page)
}

class App {
  constructor(address, settings) {
    this.settings = settings
    this.root = Object.assign(document.createElement("div"), { className: "avglens" })
    this.root.innerHTML = '<div></div><p class="unseen" aria-live="polite"></p>'
    ;[this.content, this.speaker] = this.root.children
    this.plots = new Plots(this.root, `${address}avglens/scripts/${settings.plotly}`)
    this.exchange = new Exchange(address, settings.page, this.root, (reply) => this.show(reply))
    this.lens = new Lens(this.root, this.plots, this.exchange)
    listen(this)
    this.exchange.send()
  }

  // Streamlit calls this for each page, and again when the theme changes.
  attach(component, page) {
    if (this.root.parentNode !== component.parentElement) {
      component.parentElement.append(this.root)
      if (this.mounted) this.focusPage()
    }
    if (page !== this.mounted) this.exchange.turnTo(page)
    this.mounted = page
    this.followWithAddress()
    requestAnimationFrame(() => this.plots.refresh())
  }

  goTo(page) {
    if (page === this.exchange.page) return
    this.exchange.turnTo(page)
    // Streamlit follows the history. Its own switch_page would add two entries.
    history.pushState({}, "", this.reply.paths[page])
    dispatchEvent(new PopStateEvent("popstate"))
  }

  show(reply) {
    this.reply = reply
    const hadFocus = this.root.contains(document.activeElement)
    patch(this.content, reply.html, reply.pieces)
    if (hadFocus && !this.root.contains(document.activeElement)) this.focusPage()
    showPending(this)
    this.lens.show(reply.lens)
    for (const element of this.root.querySelectorAll("[data-plot]")) {
      this.plots.draw(element, reply.plots[element.dataset.plot])
    }
    for (const effect of reply.effects) perform(effect, this)
    // After the paint, and not for each of many quick edits: browsers limit how often the address may change.
    clearTimeout(this.addressTimer)
    this.addressTimer = setTimeout(() => this.followWithAddress(), 30)
  }

  focusPage() {
    this.root.querySelector("h1")?.focus({ preventScroll: true })
  }

  followWithAddress() {
    const reply = this.reply
    if (reply?.page !== this.mounted) return
    if (document.title !== reply.title) document.title = reply.title
    if (document.documentElement.lang !== reply.language) document.documentElement.lang = reply.language
    if (reply.link === null || reply.link === location.search) return
    history.replaceState(history.state, "", location.pathname + reply.link)
  }
}
