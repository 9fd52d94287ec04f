// Asks the Python in worker.js, and shows how far its start has come.

/** @typedef {{ message: object; answer: (json: string | undefined) => void }} Question */

export class Python {
  /**
   * By number.
   * @type {Map<number, Question>}
   */
  #waiting = new Map()
  #asked = 0
  /** @type {Worker | undefined} */
  #worker

  /**
   * @param {string} runtime the address of its folder
   * @param {number} bytes how much the worker downloads
   * @param {() => void} onStarted
   */
  constructor(runtime, bytes, onStarted) {
    this.runtime = runtime
    this.bytes = bytes
    this.onStarted = onStarted
  }

  /** Also after a crash: as after a server's restart, the page has all that Python needs to go on. */
  start() {
    this.#worker?.terminate()
    this.#worker = this.#newWorker()
    for (const { message } of this.#waiting.values()) this.#worker.postMessage(message)
  }

  /**
   * @template T
   * @param {string} name a function of answering.py
   * @param {unknown[]} values
   * @returns {Promise<Outcome<T>>}
   */
  async ask(name, ...values) {
    const message = { number: ++this.#asked, name, values }
    this.#worker?.postMessage(message)
    /** @type {string | undefined} */
    const json = await new Promise((answer) => this.#waiting.set(message.number, { message, answer }))
    return json ? { reply: JSON.parse(json) } : { trouble: "failed" }
  }

  #newWorker() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: this.runtime })
    worker.onerror = showNotStarted
    worker.onmessage = ({ data }) => {
      if ("number" in data) {
        this.#waiting.get(data.number)?.answer(data.json)
        this.#waiting.delete(data.number)
        if (data.crashed) this.start()
      } else if ("bytes" in data) {
        element("#starting progress").setAttribute("value", String((0.9 * data.bytes) / this.bytes))
      } else if (data.started) {
        element("#starting").hidden = true
        this.onStarted()
      } else showNotStarted()
    }
    return worker
  }
}

function showNotStarted() {
  element("#starting-text").hidden = element("#starting progress").hidden = true
  element("#starting").hidden = element("#not-started").hidden = false
}

/** @param {string} selector */
function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector))
}
