// Draws Python's figures with plotly, in the page's colours, scaled to their box.
import { all } from "./dom.js"

const CONFIG = { staticPlot: true, typesetMath: false }
const BETWEEN_DOWNLOADS_MS = 150

export class Plots {
  /** @type {Plotly | undefined} */
  #plotly
  /**
   * By the name of a style sheet's variable.
   * @type {Map<string, string>}
   */
  #colours = new Map()
  /**
   * Each box's layers as JSON, the uppermost first.
   * @type {WeakMap<Element, {layers: string[], id: string}>}
   */
  #wanted = new WeakMap()
  /**
   * The JSON that each layer's element shows.
   * @type {WeakMap<Element, string>}
   */
  #drawn = new WeakMap()
  #downloads = Promise.resolve()

  /**
   * @param {HTMLElement} root
   * @param {Promise<Plotly>} loading
   */
  constructor(root, loading) {
    this.root = root
    this.ready = loading.then((plotly) => (this.#plotly = plotly))
  }

  /** Every plot that the HTML carries. */
  drawMarked() {
    for (const box of all(this.root, "[data-plot]")) this.draw(box, JSON.parse(box.dataset.plot ?? ""))
  }

  /**
   * The last layer lies uppermost. Only those that changed are drawn again.
   * @param {HTMLElement} box
   * @param {Plot} plot
   */
  draw(box, { canvas, layers, id }) {
    const encoded = layers.map(({ data, shapes }) => JSON.stringify({ data, layout: { ...canvas, shapes } }))
    this.#wanted.set(box, { layers: encoded.reverse(), id })
    if (this.#plotly) this.#paint(box, this.#plotly)
    else this.ready.then((plotly) => this.#paint(box, plotly))
  }

  forgetColours() {
    this.#colours = new Map()
    this.#drawn = new WeakMap()
  }

  /** Draws what could not be drawn while the page was detached, and what has lost its colours. */
  refresh() {
    if (this.#plotly) for (const box of all(this.root, ".plot")) this.#paint(box, this.#plotly)
  }

  /**
   * @param {PlotlyFigure} figure
   * @param {string} format
   * @param {string} filename
   */
  download(figure, format, filename) {
    const { width, height } = figure.layout
    this.#fillInColours(figure)
    const options = { format, filename, width, height, scale: format === "png" ? 2 : 1 }
    // One at a time, since browsers drop downloads that come in a burst.
    this.#downloads = this.#downloads.then(async () => {
      await (await this.ready).downloadImage({ ...figure, config: CONFIG }, options)
      await new Promise((done) => setTimeout(done, BETWEEN_DOWNLOADS_MS))
    })
  }

  /**
   * @param {HTMLElement} box
   * @param {Plotly} plotly
   */
  #paint(box, plotly) {
    const wanted = this.#wanted.get(box)
    if (!wanted || !box.isConnected) return
    for (const spare of [...box.children].slice(wanted.layers.length)) spare.remove()
    wanted.layers.forEach((json, depth) => {
      const layer = /** @type {HTMLElement} */ (box.children[depth] ?? box.appendChild(document.createElement("div")))
      if (this.#drawn.get(layer) === json) return
      this.#drawn.set(layer, json)
      layer.style.zIndex = String(-depth)
      /** @type {PlotlyFigure} */
      const figure = JSON.parse(json)
      this.#fillInColours(figure)
      plotly.react(layer, figure.data, figure.layout, "layout" in layer ? undefined : CONFIG)
      const viewBox = `0 0 ${figure.layout.width} ${figure.layout.height}`
      for (const svg of layer.querySelectorAll(".main-svg")) svg.setAttribute("viewBox", viewBox)
    })
    if (wanted.id) box.dataset.picture = wanted.id
    else delete box.dataset.picture
  }

  /**
   * Replaces names such as --tp, in place.
   * @param {any} part
   */
  #fillInColours(part) {
    for (const key in part) {
      const value = part[key]
      const isPlainList = Array.isArray(value) && typeof value[0] !== "object"
      if (key.endsWith("color")) part[key] = isPlainList ? value.map((one) => this.#colour(one)) : this.#colour(value)
      else if (typeof value === "object" && !isPlainList) this.#fillInColours(value)
    }
  }

  /** @param {string} name */
  #colour(name) {
    if (!name.startsWith("--")) return name
    if (!this.#colours.has(name)) {
      const probe = this.root.appendChild(document.createElement("i"))
      probe.style.color = `var(${name})`
      this.#colours.set(name, getComputedStyle(probe).color)
      probe.remove()
    }
    return this.#colours.get(name)
  }
}
