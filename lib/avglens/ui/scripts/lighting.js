// Lights cells. Python names them with CSS selectors, so this only writes style rules.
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
   * @param {Record<string, string>} roles by outcome, the cells of a matrix that take its colour and letters
   */
  lightFigure(selector, roles) {
    const rules = Object.entries(roles).map(
      ([kind, cells]) =>
        `.avglens .count:is(${cells}) { --as-${kind}: var(--${kind}); --says-${kind}: "${kind.toUpperCase()} ";` +
        ` --count-ink: var(${kind === "tp" ? "--on-tp" : "--on-miss"}) }`,
    )
    if (selector) rules.push(`.avglens :is(.grid, .figures) :is(${selector}) { ${LIT} }`)
    setRule(this.litStyle, rules.join("\n"))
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
    const cells = own || (element.dataset.twins ?? placeOf(element))
    // A cell's twins are dashed, which tells them from the cell that a click or a key would flip.
    const outlines = `.avglens .cell:is(${cells}) { ${HOT}; outline-style: ${own || element.matches(".bar") ? "solid" : "dashed"} }`
    setRule(this.hotStyle, cells && `${outlines} .avglens .line:is(${cells}) { background: var(--wash) }`)
  }
}

/**
 * By row and column alone, so that flipping the cell changes no style sheet.
 * @param {HTMLElement} cell
 */
function placeOf(cell) {
  return [...cell.classList].map((name) => (/^[rc]\d+$/.test(name) ? `.${name}` : "")).join("")
}

/**
 * @param {HTMLStyleElement} style
 * @param {string} rule
 */
function setRule(style, rule) {
  if (style.textContent !== rule) style.textContent = rule
}
