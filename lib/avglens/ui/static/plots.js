// Draws Python's figures with plotly, in the page's colours, scaled to their box.
const CONFIG = { staticPlot: true, typesetMath: false }

export class Plots {
  constructor(root, source) {
    Object.assign(this, { root, colours: new Map(), drawn: new WeakMap() })
    this.ready = new Promise((resolve) => {
      const script = Object.assign(document.createElement("script"), { src: source })
      // A reference of our own, since Streamlit replaces window.Plotly when it draws a chart.
      script.onload = () => resolve((this.plotly = window.Plotly))
      document.head.append(script)
    })
  }

  draw(element, figure, id) {
    const text = JSON.stringify(figure)
    const unchanged = this.drawn.get(element)?.text === text
    this.drawn.set(element, { text, id })
    if (!this.plotly) this.ready.then(() => this.paint(element))
    else if (unchanged) this.label(element)
    else this.paint(element)
  }

  paint(element) {
    if (!element.isConnected || !this.root.isConnected) return void (this.drawn.get(element).stale = true)
    const { data, layout } = this.coloured(JSON.parse(this.drawn.get(element).text))
    this.plotly.react(element, data, layout, CONFIG).then(() => this.label(element))
    for (const layer of element.querySelectorAll(".main-svg")) {
      layer.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`)
    }
  }

  label(element) {
    const { id, stale } = this.drawn.get(element)
    if (id && !stale) element.dataset.picture = id
    else delete element.dataset.picture
  }

  // After a change of theme or of page.
  recolour() {
    const scheme = getComputedStyle(this.root).colorScheme
    const changed = scheme !== this.scheme
    if (changed) this.colours.clear()
    this.scheme = scheme
    for (const element of this.root.querySelectorAll(".plot")) {
      const drawn = this.drawn.get(element)
      if (this.plotly && drawn && (changed || drawn.stale)) {
        drawn.stale = false
        this.paint(element)
      }
    }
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
