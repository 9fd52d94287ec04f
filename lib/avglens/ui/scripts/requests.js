// Sends the visitor's state and actions to Python, one request at a time, and keeps them until it has answered.
import { Patience, pause } from "./retrying.js"
import { loadTabMemory } from "./tab_memory.js"

const STORE_MS = 300
const CLAIM_MS = 30_000

export class Requests {
  #running = false
  /** How many of the actions are in the request that is under way. */
  #sent = 0
  /** After a failure, so many actions go one to a request, and only the one at fault is dropped. */
  #suspects = 0
  /** Whether the page is needed even with no action waiting. */
  #due = true
  /**
   * The address to open, until a reply has come.
   * @type {{query: string, isOwn: boolean} | undefined}
   */
  #link
  /** @type {Seen | null} */
  #seen = null
  /** @type {string[]} */
  #holds = []
  /** @type {Record<string, string>} */
  #rows = {}
  #patience = new Patience()
  #storeTimer = 0
  #refreshTimer = 0

  /**
   * @param {import("./app.js").App} app
   * @param {string} page
   */
  constructor(app, page) {
    this.app = app
    this.host = app.host
    this.page = page
    this.memory = loadTabMemory(this.host)
    // On a reload the tab's state is at least as new as the address, provided that the address ever opened.
    this.#link = { query: this.host.query(), isOwn: this.host.reloaded && this.memory.opened }
    setInterval(() => this.#claim(false), CLAIM_MS)
    addEventListener("pageshow", ({ persisted }) => {
      if (!persisted) return
      // Back has brought this page out of the browser's cache, and the tab has been elsewhere since.
      this.memory = loadTabMemory(this.host)
      this.#link = { query: this.host.query(), isOwn: false }
      this.refresh()
    })
    addEventListener("pagehide", () => {
      this.#store()
      this.#claim(true)
    })
    document.addEventListener("visibilitychange", () => document.hidden && this.#store())
  }

  get actions() {
    return this.memory.actions
  }

  /**
   * With `latestOnly`, as for a slider, it replaces one like it that is still waiting.
   * @param {Call} call
   */
  act(call, latestOnly = false, page = this.page) {
    this.app.likelyClick.forget()
    const waiting = this.actions.slice(this.#sent).at(-1)
    if (latestOnly && waiting && String(waiting.call.slice(0, -1)) === String(call.slice(0, -1))) this.actions.pop()
    this.actions.push({ page, call, seen: page === this.page ? this.#seen : null })
    this.#run()
    this.#storeSoon()
  }

  /**
   * What `act` would send now. Nothing while another reply is awaited, since that changes the state.
   * @param {Call} call
   */
  requestFor(call) {
    return this.#running ? "" : this.#request([{ page: this.page, call, seen: this.#seen }], this.#progress())
  }

  /**
   * @param {string} request
   * @param {AbortSignal} signal
   */
  async send(request, signal) {
    const known = this.#rows
    /** @type {Outcome<Reply | Retry>} */
    const outcome = await this.host.call("act", request, signal)
    const rows = outcome.reply && "rows" in outcome.reply ? outcome.reply.rows : {}
    for (const key in rows) rows[key] ??= known[key]
    return outcome
  }

  /** @param {Seen | null} seen */
  isOnScreen(seen) {
    return JSON.stringify(seen?.keys) === JSON.stringify(this.#seen?.keys)
  }

  /** @param {string} page */
  turnTo(page) {
    this.app.likelyClick.forget()
    this.page = page
    this.refresh()
  }

  refresh() {
    this.#due = true
    this.#run()
  }

  /**
   * One timer, or each action on a page that keeps asking would start another round of requests.
   * @param {number} milliseconds
   */
  refreshAfter(milliseconds) {
    clearTimeout(this.#refreshTimer)
    this.#refreshTimer = setTimeout(() => this.refresh(), milliseconds)
  }

  async #run() {
    if (this.#running) return
    this.#running = true
    try {
      while (this.#due || this.actions.length) await this.#exchange()
      this.app.banner.keep(undefined)
    } finally {
      this.#running = false
    }
    this.app.likelyClick.ask()
  }

  async #exchange() {
    const { page, app } = this
    const sent = this.#suspects ? Math.min(1, this.actions.length) : this.actions.length
    const progress = this.#progress()
    const request = this.#request(this.actions.slice(0, sent), progress)
    this.#sent = sent
    this.#due = false
    const { reply, trouble } = await app.banner.watch(this.#answerTo(request))
    this.#sent = 0
    if (!reply) return this.#recover(trouble, sent)
    if ("retry" in reply) {
      this.#due = true
      app.banner.show("busy")
      return reply.upload ? app.uploads.sendAgain(reply.upload) : pause()
    }
    this.#patience.reset()
    if (reply.progress && progress !== this.#progress()) {
      this.#due = true // another tab has made progress meanwhile, so ask again on top of that
      return
    }
    this.#finish(sent)
    this.#accept(reply)
    if (page === this.page) {
      this.#seen = reply.seen
      app.show(page, reply)
    }
  }

  /** @param {string} request */
  async #answerTo(request) {
    const askedAhead = await this.app.likelyClick.take(request)
    return askedAhead ?? this.#patience.limit(request.length, (signal) => this.send(request, signal))
  }

  #progress() {
    return this.host.load("progress") ?? "{}"
  }

  /**
   * @param {Trouble} trouble
   * @param {number} sent
   */
  async #recover(trouble, sent) {
    this.#due = true
    if (trouble === "offline" || !sent) await pause()
    else if (sent > 1) this.#suspects = sent
    else {
      this.#finish(sent)
      this.app.banner.keep(trouble)
    }
  }

  /** @param {number} sent */
  #finish(sent) {
    this.actions.splice(0, sent)
    this.#suspects = Math.max(0, this.#suspects - sent)
    this.#storeSoon()
  }

  /**
   * @param {QueuedAction[]} actions
   * @param {string} progress
   */
  #request(actions, progress) {
    return JSON.stringify({
      page: this.page,
      address: this.host.address,
      languages: navigator.languages,
      state: this.memory.state,
      progress,
      link: this.#link?.query,
      own_link: this.#link?.isOwn,
      actions,
      known_rows: Object.keys(this.#rows),
      tab: this.host.tabId,
      uploads: this.app.uploads.tokens,
    })
  }

  /** @param {Reply} reply */
  #accept(reply) {
    this.#rows = reply.rows
    this.#holds = reply.holds
    this.#link = undefined
    this.memory.state = reply.state
    this.memory.opened = reply.link !== null
    if (reply.progress) this.host.store("progress", reply.progress)
  }

  #storeSoon() {
    clearTimeout(this.#storeTimer)
    this.#storeTimer = setTimeout(() => this.#store(), STORE_MS)
  }

  // Once the edits pause, and when the page is hidden, as it is before a reload.
  #store() {
    this.host.store("tab", JSON.stringify(this.memory))
  }

  /** @param {boolean} leaving */
  #claim(leaving) {
    if (this.#holds.length) this.host.claim(this.#holds, leaving)
  }
}
