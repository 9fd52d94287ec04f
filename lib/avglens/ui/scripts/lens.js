// Shows the view of the figure that is pointed at, else of the picked one. Views for hovering are fetched ahead.
import { patch } from "./patch.js"

const SETTLE_MS = 120
const LEAVE_MS = 80
const LIT = "box-shadow: var(--lit-bar); background-image: var(--lit-tint)"
const HOT = "outline: 3px solid var(--hot-colour); outline-offset: -1px"

export class Lens {
  constructor(root, plots, exchange) {
    Object.assign(this, { root, plots, exchange, previews: { views: {} } })
    this.litStyle = root.appendChild(document.createElement("style"))
    this.hotStyle = root.appendChild(document.createElement("style"))
  }

  show(lens) {
    this.lens = lens
    this.shown = undefined
    clearTimeout(this.settling)
    if (!lens) {
      setRule(this.litStyle, "")
      return this.light()
    }
    if (!this.exchange.actions.some((action) => action[1] === "pick")) this.chosen = undefined
    this.render()
    this.light()
    // On a touch screen, previews are fetched when a figure takes the focus.
    if (!matchMedia("(hover: none) and (pointer: coarse)").matches || this.pointed) {
      this.settling = setTimeout(() => this.fetchPreviews(), SETTLE_MS)
    }
  }

  preview(id) {
    clearTimeout(this.leaving)
    if (id === this.pointed) return
    const change = () => {
      this.pointed = id
      if (id && !this.viewOf(id)) this.fetchPreviews()
      this.render()
    }
    // A short wait on leaving, so that crossing the gap between two numbers does not flicker.
    if (id) change()
    else this.leaving = setTimeout(change, LEAVE_MS)
  }

  pick(id) {
    this.chosen = id
    this.render()
  }

  viewOf(id) {
    if (id === this.lens?.view.id) return this.lens.view
    return this.previews.sight === this.lens?.sight ? this.previews.views[id] : undefined
  }

  render() {
    if (!this.lens) return
    const view = this.viewOf(this.pointed) ?? this.viewOf(this.chosen) ?? this.lens.view
    if (view === this.shown) return
    this.shown = view
    const part = (name) => this.root.querySelector(`[data-lens=${name}]`)
    const { canvas, layers } = this.lens
    this.plots.draw(part("picture"), { canvas, layers: [...layers, view.overlay], id: view.id })
    patch(part("heading"), view.heading)
    if (part("working")) {
      patch(part("working"), view.working)
      part("working").dataset.working = view.id
    }
    setRule(this.litStyle, `.avglens :is(.grid, .figures) :is(${view.lit}) { --lit: 1; ${LIT} }`)
  }

  async fetchPreviews() {
    if (this.fetching || !this.lens) return
    const { sight } = this.lens
    const { views, sight: since } = this.previews
    const figures = new Set([...this.root.querySelectorAll("[data-figure]")].map((button) => button.dataset.figure))
    const known = [...figures].filter((id) => id in views)
    const wanted = [...figures].filter((id) => !(id in views))
    if (since === sight && !wanted.length) return
    this.fetching = true
    const lists = JSON.stringify({ wanted, known }).slice(1)
    const { reply } = await this.exchange.post("previews", `{"sight":${sight},"since":${since ?? null},${lists}`, true)
    this.fetching = false
    if (!reply) return
    this.previews = { sight, views: { ...Object.fromEntries(known.map((id) => [id, views[id]])), ...reply } }
    if (this.lens?.sight === sight) this.render()
    else if (!this.exchange.actions.length) this.fetchPreviews()
  }

  // A term lights its cells, and a cell lights the terms that it is part of.
  pointAt(element) {
    if (element === this.target) return
    this.target = element
    this.light()
  }

  light() {
    const element = this.target?.isConnected ? this.target : null
    for (const term of this.root.querySelectorAll(".hot")) term.classList.remove("hot")
    let cells = element?.dataset.lights ?? ""
    const terms = element ? [...this.root.querySelectorAll(".maths [data-lights]")] : []
    const hot = terms.filter((term) => (cells ? term.dataset.lights === cells : element.matches(term.dataset.lights)))
    for (const term of hot) term.classList.add("hot")
    if (element && !cells) cells = placeOf(element)
    setRule(this.hotStyle, cells && `.avglens .cell:is(${cells}) { --hot: 1; ${HOT} }`)
  }
}

// By row and column alone, so that flipping the cell changes no style sheet.
function placeOf(cell) {
  const place = [...cell.classList].filter((name) => /^[rc]\d+$/.test(name)).map((name) => `.${name}`)
  if (!cell.closest(".confusion")) return place.join("")
  return place.filter((name) => name[1] === "r").join()
}

function setRule(style, rule) {
  if (style.textContent !== rule) style.textContent = rule
}
