// Sends the visitor's state and actions to Python, one request at a time, and keeps them until it has answered.
const RETRY_MS = 500
const BUSY_MS = 400
const STORE_MS = 300
const RENEW_MS = 30_000

export class Requests {
  /**
   * How many of the actions the request that is under way carries; undefined while there is none.
   * @type {number | undefined}
   */
  #sent
  /** Whether the page is needed even with no action waiting. */
  #due = true
  /** @type {string[]} */
  #holds = []
  /** @type {Record<string, string>} */
  #rows = {}
  /** @type {Trouble | undefined} */
  #lastTrouble
  #storeTimer = 0

  /**
   * @param {Host} host
   * @param {string} page
   * @param {HTMLElement} root
   * @param {(page: string, reply: Reply) => void} onReply
   */
  constructor(host, page, root, onReply) {
    this.host = host
    this.page = page
    this.root = root
    this.onReply = onReply
    /** @type {TabMemory} */
    this.memory = { state: "{}", actions: [], drafts: {}, opened: false, ...JSON.parse(host.load("tab") ?? "{}") }
    // On a reload the tab's state is at least as new as the address, provided that the address ever opened.
    this.memory.opened &&= host.reloaded
    this.ownLink = this.memory.opened
    /** @type {string | null} */
    this.link = host.query
    setInterval(() => this.#renew(false), RENEW_MS)
    addEventListener("pageshow", () => this.#renew(false))
    addEventListener("pagehide", () => {
      this.#store()
      this.#renew(true)
    })
    document.addEventListener("visibilitychange", () => this.#store())
  }

  get actions() {
    return this.memory.actions
  }

  /**
   * With `latestOnly`, as for a slider, it replaces one like it that is still waiting.
   * @param {Call} call
   */
  act(call, latestOnly = false) {
    /** @type {QueuedAction} */
    const action = [this.page, ...call]
    const waiting = this.actions.slice(this.#sent ?? 0).at(-1)
    if (latestOnly && waiting && String(waiting.slice(0, -1)) === String(action.slice(0, -1))) this.actions.pop()
    this.actions.push(action)
    this.send()
    this.#storeSoon()
  }

  /** @param {string} page */
  turnTo(page) {
    if (page === this.page) return
    this.page = page
    this.refresh()
  }

  refresh() {
    this.#due = true
    this.send()
  }

  async send() {
    if (this.#sent !== undefined || !(this.#due || this.actions.length)) return
    const { page, actions } = this
    const sent = actions.length
    this.#sent = sent
    this.#due = false
    /** @type {Outcome<Reply>} */
    const { reply, trouble } = await this.watch(this.host.call("act", this.#request()))
    this.#sent = undefined
    if (trouble === "offline") {
      this.#due = true
      setTimeout(() => this.send(), RETRY_MS)
      return
    }
    actions.splice(0, sent)
    if (reply) this.#accept(reply)
    else if (sent) {
      // Show the page as it was, with the message.
      this.#due = true
      this.#lastTrouble = trouble
    }
    this.send()
    if (reply && page === this.page) this.onReply(page, reply)
    this.#storeSoon()
  }

  /**
   * Shows that a call is slow, or why it failed.
   * @template T
   * @param {Promise<Outcome<T>>} call
   */
  async watch(call) {
    const timer = setTimeout(() => this.#showTrouble("busy"), BUSY_MS)
    const outcome = await call
    clearTimeout(timer)
    this.#showTrouble(outcome.trouble ?? this.#lastTrouble ?? "")
    this.#lastTrouble = undefined
    return outcome
  }

  #request() {
    return JSON.stringify({
      page: this.page,
      address: this.host.address,
      languages: navigator.languages,
      state: this.memory.state,
      progress: this.host.load("progress") ?? "{}",
      link: this.link,
      own_link: this.ownLink,
      actions: this.actions,
      known_rows: Object.keys(this.#rows),
    })
  }

  /** @param {Reply} reply */
  #accept(reply) {
    for (const key in reply.rows) reply.rows[key] ??= this.#rows[key]
    this.#rows = reply.rows
    this.#holds = reply.holds
    this.link = null
    this.memory.state = reply.state
    this.memory.opened = reply.link !== null
    if (reply.progress) this.host.store("progress", reply.progress)
  }

  /** @param {Trouble | ""} trouble */
  #showTrouble(trouble) {
    if (this.root.dataset.shows !== trouble) this.root.dataset.shows = trouble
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
  #renew(leaving) {
    if (this.#holds.length) this.host.renew(this.#holds, leaving)
  }
}
