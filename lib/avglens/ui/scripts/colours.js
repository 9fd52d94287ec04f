// Python's figures name their colours, such as --tp. These are the page's, in the theme on show.

export class Colours {
  /**
   * By the name of a style sheet's variable.
   * @type {Map<string, string>}
   */
  #known = new Map()

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root
  }

  /**
   * Replaces the names, in place.
   * @param {any} part
   */
  fillIn(part) {
    for (const key in part) {
      const value = part[key]
      const isPlainList = Array.isArray(value) && typeof value[0] !== "object"
      if (key.endsWith("color")) part[key] = isPlainList ? value.map((one) => this.#colour(one)) : this.#colour(value)
      else if (typeof value === "object" && !isPlainList) this.fillIn(value)
    }
  }

  /** @param {string} name */
  #colour(name) {
    if (!name.startsWith("--")) return name
    if (!this.#known.has(name)) {
      const probe = this.root.appendChild(document.createElement("i"))
      probe.style.color = `var(${name})`
      this.#known.set(name, getComputedStyle(probe).color)
      probe.remove()
    }
    return this.#known.get(name)
  }
}
