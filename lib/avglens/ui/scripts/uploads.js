// Sends files to Python, in order and however long it is away, and keeps them in case it loses them.
import { Patience, pause } from "./retrying.js"

export class Uploads {
  /**
   * By token.
   * @type {Map<string, Blob>}
   */
  #files = new Map()
  /** @type {Promise<unknown>} */
  #last = Promise.resolve()
  #patience = new Patience()

  /**
   * @param {Host} host
   * @param {import("./banner.js").Banner} banner
   */
  constructor(host, banner) {
    this.host = host
    this.banner = banner
  }

  /** Those of the files that can be sent again. */
  get tokens() {
    return [...this.#files.keys()]
  }

  /**
   * Gives each file's name and token; nothing if one was refused.
   * @param {File[]} files
   */
  send(files) {
    const sending = this.#last.then(async () => {
      const sent = []
      for (const file of files) {
        const token = await this.#sendOne(file, "")
        if (!token) return []
        sent.push([file.name, token])
      }
      return sent
    })
    this.#last = sending
    return sending
  }

  /**
   * For text that goes with an action. Gives the token under which Python can ask for it again.
   * @param {string} text
   */
  keep(text) {
    const token = crypto.getRandomValues(new Uint32Array(4)).join("-")
    if (text) this.#files.set(token, new Blob([text]))
    return token
  }

  /** @param {string} token */
  async sendAgain(token) {
    const file = this.#files.get(token)
    if (!file || !(await this.#sendOne(file, token))) this.#files.delete(token)
  }

  /**
   * @param {Blob} file
   * @param {string} oldToken
   */
  async #sendOne(file, oldToken) {
    for (;;) {
      const call = this.#patience.limit(file.size, (signal) => this.#upload(file, oldToken, signal))
      const { reply: token, trouble } = await this.banner.watch(call)
      if (token) this.#files.set(token, file)
      if (trouble !== "offline") {
        this.#patience.reset()
        return token
      }
      await pause()
    }
  }

  /**
   * @param {Blob} file
   * @param {string} token
   * @param {AbortSignal} signal
   * @returns {Promise<Outcome<string>>}
   */
  async #upload(file, token, signal) {
    try {
      await file.slice(0, 1).arrayBuffer()
    } catch {
      return { trouble: "file_changed" } // or sending it would look like being offline for ever
    }
    return this.host.upload(file, token, signal)
  }
}
