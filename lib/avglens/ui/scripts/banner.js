// Says at the foot of the page that Python is slow or cannot be reached. The sentences are in the page's HTML.
const BUSY_MS = 400

export class Banner {
  /**
   * The trouble to show once the page is back as it was.
   * @type {Trouble | undefined}
   */
  #afterNextCall

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root
  }

  /**
   * @template T
   * @param {Promise<Outcome<T>>} call
   */
  async watch(call) {
    const timer = setTimeout(() => this.root.dataset.shows === "offline" || this.show("busy"), BUSY_MS)
    const outcome = await call
    clearTimeout(timer)
    this.show(outcome.trouble ?? this.#afterNextCall ?? "")
    return outcome
  }

  /**
   * Keeps a trouble on show through the calls that follow, until it is cleared.
   * @param {Trouble | undefined} trouble
   */
  keep(trouble) {
    this.#afterNextCall = trouble
  }

  /** @param {Trouble | ""} trouble */
  show(trouble) {
    if (this.root.dataset.shows !== trouble) this.root.dataset.shows = trouble
  }
}
