// How long to wait for Python, and when to try again.
const FIRST_TIMEOUT_MS = 6000
const MOST_DOUBLINGS = 6
const BYTES_PER_MS = 500
const RETRY_MS = 500

export class Patience {
  #timeouts = 0

  /**
   * A call that gets no answer counts as offline. Each one doubles the next wait, so slow work still gets through.
   * @template T
   * @param {number} bytes
   * @param {(signal: AbortSignal) => Promise<Outcome<T>>} call
   */
  async limit(bytes, call) {
    const signal = AbortSignal.timeout(Math.ceil(FIRST_TIMEOUT_MS + bytes / BYTES_PER_MS) * 2 ** this.#timeouts)
    const outcome = await call(signal)
    if (signal.aborted) this.#timeouts = Math.min(this.#timeouts + 1, MOST_DOUBLINGS)
    return outcome
  }

  /** Once the work has got through. Being told to ask again is not that. */
  reset() {
    this.#timeouts = 0
  }
}

export function pause() {
  return new Promise((resolve) => setTimeout(resolve, RETRY_MS))
}
