// Draws Python's figures with plotly, in the page's colours, scaled to their box.
const CONFIG = { staticPlot: true, typesetMath: false }

export class Plots {
  constructor(root, source) {
    Object.assign(this, { root, colours: new Map(), wanted: new WeakMap(), drawn: new WeakMap() })
    this.ready = new Promise((resolve) => {
      const script = Object.assign(document.createElement("script"), { src: source })
      // A reference of our own, since Streamlit replaces window.Plotly when it draws a chart.
      script.onload = () => resolve((this.plotly = window.Plotly))
      document.head.append(script)
    })
  }

  // The layers lie on top of one another, the last uppermost. Only those that changed are drawn again.
  draw(element, { canvas, layers, id }) {
    const texts = layers.map(({ data, shapes }) => JSON.stringify({ data, layout: { ...canvas, shapes } }))
    this.wanted.set(element, { texts: texts.reverse(), id })
    if (this.plotly) this.paint(element)
    else this.ready.then(() => this.paint(element))
  }

  paint(element) {
    if (!element.isConnected) return
    const { texts, id } = this.wanted.get(element)
    while (element.children.length > texts.length) element.lastChild.remove()
    texts.forEach((text, depth) => {
      const layer = element.children[depth] ?? element.appendChild(document.createElement("div"))
      if (this.drawn.get(layer) === text) return
      this.drawn.set(layer, text)
      layer.style.zIndex = -depth
      const { data, layout } = this.coloured(JSON.parse(text))
      this.plotly.react(layer, data, layout, layer.layout ? undefined : CONFIG)
      for (const svg of layer.querySelectorAll(".main-svg")) svg.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`)
    })
    if (id) element.dataset.picture = id
    else delete element.dataset.picture
  }

  // After a change of theme or of page.
  refresh() {
    const scheme = getComputedStyle(this.root).colorScheme
    if (scheme !== (this.scheme ?? scheme)) Object.assign(this, { colours: new Map(), drawn: new WeakMap() })
    this.scheme = scheme
    if (this.plotly) for (const element of this.root.querySelectorAll(".plot")) this.paint(element)
  }

  download(figure, format, filename) {
    const { width, height } = figure.layout
    const options = { format, filename, width, height, scale: format === "png" ? 3 : 1 }
    this.ready.then((plotly) => plotly.downloadImage({ ...this.coloured(figure), config: CONFIG }, options))
  }

  coloured(part) {
    for (const key in part) {
      const value = part[key]
      if (key.endsWith("color")) part[key] = Array.isArray(value) ? value.map((one) => this.colour(one)) : this.colour(value)
      else if (typeof value === "object" && !(Array.isArray(value) && typeof value[0] !== "object")) this.coloured(value)
    }
    return part
  }

  colour(name) {
    if (!name?.startsWith?.("--")) return name
    if (!this.colours.has(name)) {
      const probe = this.root.appendChild(document.createElement("i"))
      probe.style.color = `var(${name})`
      this.colours.set(name, getComputedStyle(probe).color)
      probe.remove()
    }
    return this.colours.get(name)
  }
}
