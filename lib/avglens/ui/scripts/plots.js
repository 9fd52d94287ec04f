// Draws Python's figures with plotly, in the page's colours, scaled to their box.
import { Colours } from "./colours.js"
import { all } from "./dom.js"
import { partsOf } from "./patch.js"

const CONFIG = { staticPlot: true, typesetMath: false }
const BETWEEN_DOWNLOADS_MS = 150

export class Plots {
  /** @type {Plotly | undefined} */
  #plotly
  /** @type {Promise<Plotly> | undefined} */
  #loading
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
  /**
   * For each layer's element, one outside the page, in which its likely successor is drawn.
   * @type {WeakMap<Element, HTMLElement>}
   */
  #spares = new WeakMap()
  #downloads = Promise.resolve()

  /**
   * @param {HTMLElement} root
   * @param {Host} host
   */
  constructor(root, host) {
    this.root = root
    this.host = host
    this.colours = new Colours(root)
    addEventListener("resize", () => this.refresh())
  }

  /** Every plot that the HTML carries. */
  drawMarked() {
    for (const box of all(this.root, "[data-plot]")) this.draw(box, box.dataset.plot ?? "")
  }

  /**
   * Only the layers that changed are drawn again.
   * @param {HTMLElement} box
   * @param {string} id the figure that it shows, if any
   * @param {Layer} [overlay]
   */
  draw(box, id, overlay) {
    this.#wanted.set(box, { layers: layersIn(/** @type {HTMLElement} */ (box.nextElementSibling), overlay), id })
    if (this.#plotly) this.#paint(box, this.#plotly)
    else this.#load().then((plotly) => this.#paint(box, plotly))
  }

  /**
   * Draws what this reply would change, a layer at a time so that a click need not wait for all of them.
   * @param {Reply} reply
   * @param {() => boolean} isStillLikely
   */
  async drawAhead(reply, isStillLikely) {
    if (!this.#plotly || !isStillLikely()) return
    const boxes = all(this.root, ".plot")
    for (const [place, source] of partsOf(reply.html, reply.rows, ".plot-layers").entries()) {
      if (!boxes[place] || isLeftOutOnPhone(boxes[place])) continue
      const isLive = source.previousElementSibling?.hasAttribute("data-live")
      for (const [depth, json] of layersIn(source, isLive ? reply.figure?.view.overlay : undefined).entries()) {
        const layer = boxes[place].children[depth]
        // Bars slide to their new size, which takes the same element.
        if (!layer || this.#drawn.get(layer) === json || layer.querySelector(".barlayer")) continue
        const spare = this.#spares.get(layer) ?? document.createElement("div")
        this.#spares.set(layer, spare)
        this.#drawLayer(spare, json, this.#plotly)
        await new Promise((done) => setTimeout(done))
        if (!isStillLikely()) return
      }
    }
  }

  forgetColours() {
    this.colours = new Colours(this.root)
    this.#drawn = new WeakMap()
  }

  /** Draws what could not be drawn while it was off the page, and what has lost its colours. */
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
    this.colours.fillIn(figure)
    const options = { format, filename, width, height, scale: format === "png" ? 2 : 1 }
    // One at a time, since browsers drop downloads that come in a burst.
    this.#downloads = this.#downloads.then(async () => {
      await (await this.#load()).downloadImage({ ...figure, config: CONFIG }, options)
      await new Promise((done) => setTimeout(done, BETWEEN_DOWNLOADS_MS))
    })
  }

  /** When first needed, and after the page is painted, since running plotly.js holds everything else up. */
  #load() {
    return (this.#loading ??= new Promise((done) => requestAnimationFrame(() => setTimeout(done)))
      .then(() => this.host.loadPlotly())
      .then((plotly) => (this.#plotly = plotly)))
  }

  /**
   * @param {HTMLElement} box
   * @param {Plotly} plotly
   */
  #paint(box, plotly) {
    const wanted = this.#wanted.get(box)
    if (!wanted || !box.isConnected || isLeftOutOnPhone(box)) return
    for (const extra of [...box.children].slice(wanted.layers.length)) extra.remove()
    wanted.layers.forEach((json, depth) => {
      let layer = /** @type {HTMLElement} */ (box.children[depth] ?? box.appendChild(document.createElement("div")))
      if (this.#drawn.get(layer) === json) return
      const spare = this.#spares.get(layer)
      if (spare && this.#drawn.get(spare) === json) {
        layer.replaceWith(spare)
        this.#spares.set(spare, layer)
        layer = spare
      }
      layer.style.zIndex = String(-depth)
      this.#drawLayer(layer, json, plotly)
    })
    if (wanted.id) box.dataset.picture = wanted.id
    else delete box.dataset.picture
  }

  /**
   * @param {HTMLElement} layer
   * @param {string} json
   * @param {Plotly} plotly
   */
  #drawLayer(layer, json, plotly) {
    if (this.#drawn.get(layer) === json) return
    this.#drawn.set(layer, json)
    const [canvas, { data, shapes }] = JSON.parse(json)
    const layout = { ...canvas, shapes }
    this.colours.fillIn([data, layout])
    plotly.react(layer, data, layout, "layout" in layer ? undefined : CONFIG)
    const viewBox = `0 0 ${canvas.width} ${canvas.height}`
    for (const svg of layer.querySelectorAll(".main-svg")) svg.setAttribute("viewBox", viewBox)
  }
}

/**
 * Each layer with its canvas, as JSON, the uppermost first. plot_boxes.py writes them beside the box.
 * @param {HTMLElement} source
 * @param {Layer} [overlay]
 */
function layersIn(source, overlay) {
  const layers = all(source, "data").map((layer) => layer.getAttribute("value"))
  if (overlay) layers.push(JSON.stringify(overlay))
  return layers.map((layer) => `[${source.dataset.canvas},${layer}]`).reverse()
}

/**
 * A phone shows one of Compare's four pictures.
 * @param {Element} box
 */
function isLeftOutOnPhone(box) {
  const part = box.closest(".not-on-phone")
  return part !== null && getComputedStyle(part).display === "none"
}
