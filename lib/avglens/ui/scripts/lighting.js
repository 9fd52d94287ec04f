// Lights cells. Python names them with CSS selectors, so this only writes two style rules.
import { all } from "./dom.js"

const LIT = "--lit: 1; box-shadow: var(--lit-bar); background-image: var(--lit-tint)"
const HOT = "--hot: 1; outline: 3px var(--hot-colour); outline-offset: -1px"

export class Lighting {
  /** @type {HTMLElement | null} */
  #pointed = null

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root
    this.litStyle = root.appendChild(document.createElement("style"))
    this.hotStyle = root.appendChild(document.createElement("style"))
  }

  /**
   * The cells and numbers that count towards the figure on show.
   * @param {string} selector
   */
  lightFigure(selector) {
    setRule(this.litStyle, selector && `.avglens :is(.grid, .figures) :is(${selector}) { ${LIT} }`)
  }

  /**
   * A term lights its cells, and a cell lights the terms that it is part of.
   * @param {HTMLElement | null} element
   */
  pointAt(element) {
    if (element === this.#pointed) return
    this.#pointed = element
    this.update()
  }

  update() {
    const element = this.#pointed?.isConnected ? this.#pointed : null
    for (const term of all(this.root, ".hot")) term.classList.remove("hot")
    if (!element) return setRule(this.hotStyle, "")
    const own = element.dataset.lights
    for (const term of all(this.root, ".maths [data-lights]")) {
      const cells = term.dataset.lights ?? ""
      if (own ? cells === own : element.matches(cells)) term.classList.add("hot")
    }
    const cells = own || placeOf(element)
    // A cell's twins are dashed, which tells them from the cell that a click or a key would flip.
    setRule(
      this.hotStyle,
      cells && `.avglens .cell:is(${cells}) { ${HOT}; outline-style: ${own ? "solid" : "dashed"} }`,
    )
  }
}

/**
 * By row and column alone, so that flipping the cell changes no style sheet.
 * @param {HTMLElement} cell
 */
function placeOf(cell) {
  const selectors = (/** @type {RegExp} */ pattern) =>
    [...cell.classList].filter((name) => pattern.test(name)).map((name) => `.${name}`)
  // A cell of the confusion matrix stands for whole rows.
  return cell.closest(".confusion") ? selectors(/^r\d+$/).join(",") : selectors(/^[rc]\d+$/).join("")
}

/**
 * @param {HTMLStyleElement} style
 * @param {string} rule
 */
function setRule(style, rule) {
  if (style.textContent !== rule) style.textContent = rule
}
