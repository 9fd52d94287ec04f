// Asks Python for the reply to a click before it lands, and has its pictures drawn out of sight.
// A reply depends only on its request, so one that is never used leaves no trace.
const RESTING_MS = 40
const TIMEOUT_MS = 6000

export class LikelyClick {
  /**
   * Gives the action, which can change while the pointer rests.
   * @type {(() => Call) | undefined}
   */
  #callOf
  /** @type {{request: string, outcome: Promise<Outcome<Reply | Retry>>} | undefined} */
  #asked
  #isAsking = false
  #timer = 0

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.app = app
  }

  /**
   * Not at once, since a pointer crosses many cells on its way.
   * @param {() => Call} callOf
   */
  expectSoon(callOf) {
    this.forget()
    this.#timer = setTimeout(() => this.expect(callOf), RESTING_MS)
  }

  /** @param {() => Call} callOf */
  expect(callOf) {
    this.#callOf = callOf
    this.ask()
  }

  forget() {
    clearTimeout(this.#timer)
    this.#callOf = undefined
  }

  /** One at a time, and never while a real request is under way. */
  async ask() {
    const { requests, plots } = this.app
    const request = this.#callOf && !this.#isAsking && requests.requestFor(this.#callOf())
    if (!request || request === this.#asked?.request) return
    const asked = { request, outcome: requests.send(request, AbortSignal.timeout(TIMEOUT_MS)) }
    this.#asked = asked
    this.#isAsking = true
    const { reply } = await asked.outcome
    this.#isAsking = false
    this.ask()
    if (reply && !("retry" in reply)) plots.drawAhead(reply, () => this.#asked === asked)
  }

  /**
   * The answer to this very request, if it was asked ahead and got through.
   * @param {string} request
   */
  async take(request) {
    const asked = this.#asked
    this.#asked = undefined
    const outcome = asked?.request === request ? await asked.outcome : undefined
    return outcome?.reply ? outcome : undefined
  }
}
