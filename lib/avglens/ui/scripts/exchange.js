// Sends the visitor's state and actions to Python, one request at a time, and keeps them until it has answered.
const RETRY_MS = 500
const BUSY_MS = 400
const STORE_MS = 300
const HOLD_MS = 30_000
const UNREACHABLE = [502, 503, 504]
const TROUBLE = { 413: "too_large", 507: "full" }

export class Exchange {
  constructor(address, page, root, onReply) {
    Object.assign(this, { address, page, root, onReply, holds: [], pieces: {}, due: true })
    this.key = `avglens:${new URL(address).pathname}`
    this.memory = { state: "{}", actions: [], drafts: {}, ...JSON.parse(stored("sessionStorage", this.key) ?? "{}") }
    // On a reload the tab's state is at least as new as the address, provided that the address ever opened.
    const reloaded = performance.getEntriesByType("navigation")[0].type === "reload"
    this.ownLink = reloaded && Boolean(this.memory.opened)
    this.memory.opened = this.ownLink
    this.link = location.search
    setInterval(() => this.hold(false), HOLD_MS)
    addEventListener("pagehide", () => (this.store(), this.hold(true)))
    document.addEventListener("visibilitychange", () => this.store())
    addEventListener("pageshow", () => this.hold(false))
  }

  get actions() {
    return this.memory.actions
  }

  // With `latestOnly`, as for a slider, the action replaces one like it that is still waiting.
  act(call, latestOnly = false) {
    const action = [this.page, ...call]
    const waiting = this.actions.length > (this.inFlight ?? 0) ? this.actions.at(-1) : []
    if (latestOnly && String(waiting.slice(0, -1)) === String(action.slice(0, -1))) this.actions.pop()
    this.actions.push(action)
    this.send()
    this.remember()
  }

  turnTo(page) {
    if (page === this.page) return
    Object.assign(this, { page, due: true })
    this.send()
  }

  async send() {
    if (this.inFlight !== undefined || !(this.due || this.actions.length)) return
    const { page, address, link, ownLink } = this
    const { state, actions } = this.memory
    const kept = stored("localStorage", this.key) ?? "{}"
    const request = { page, address, link, own_link: ownLink, state, kept, actions, languages: navigator.languages }
    request.pieces = Object.keys(this.pieces)
    Object.assign(this, { inFlight: actions.length, due: false })
    const { reply, trouble } = await this.post("act", JSON.stringify(request))
    const answered = this.inFlight
    this.inFlight = undefined
    if (trouble === "offline") {
      this.due = true
      return setTimeout(() => this.send(), RETRY_MS)
    }
    actions.splice(0, answered)
    if (reply) {
      for (const key in reply.pieces) reply.pieces[key] ??= this.pieces[key]
      Object.assign(this, { link: null, holds: reply.holds, pieces: reply.pieces })
      Object.assign(this.memory, { state: reply.state, opened: reply.link !== null })
      if (reply.kept) stored("localStorage", this.key, reply.kept)
    } else if (answered) {
      Object.assign(this, { due: true, lastTrouble: trouble }) // show the page as it was, with the message
    }
    this.send()
    if (reply && page === this.page) this.onReply({ ...reply, page })
    this.remember()
  }

  async post(route, body, quietly = false) {
    const timer = quietly || setTimeout(() => this.report("busy"), BUSY_MS)
    let outcome
    try {
      const response = await fetch(`${this.address}avglens/${route}`, { ...POST, body })
      if (response.ok) outcome = { reply: await response.json() }
      else outcome = { trouble: UNREACHABLE.includes(response.status) ? "offline" : (TROUBLE[response.status] ?? "failed") }
    } catch {
      outcome = { trouble: "offline" }
    }
    if (!quietly) {
      clearTimeout(timer)
      this.report(outcome.trouble ?? this.lastTrouble)
      this.lastTrouble = undefined
    }
    return outcome
  }

  report(trouble = "") {
    if (this.root.dataset.shows !== trouble) this.root.dataset.shows = trouble
  }

  remember() {
    clearTimeout(this.storing)
    this.storing = setTimeout(() => this.store(), STORE_MS)
  }

  // Once the edits pause, and when the page is hidden, as it is before a reload.
  store() {
    stored("sessionStorage", this.key, JSON.stringify(this.memory))
  }

  hold(leaving) {
    if (!this.holds.length) return
    const body = JSON.stringify({ tokens: this.holds, leaving })
    fetch(`${this.address}avglens/hold`, { ...POST, body, keepalive: true }).catch(() => {})
  }
}

const POST = { method: "POST", headers: { "X-Avglens": "1" }, referrerPolicy: "no-referrer" }

// Storage can be full or forbidden. The page then still works, and the link still holds the board.
function stored(area, key, text) {
  try {
    return text === undefined ? window[area].getItem(key) : window[area].setItem(key, text)
  } catch {
    return null
  }
}
