// Shows the view of the figure that is pointed at, else of the picked one. Views for hovering are fetched ahead.
import { all, first } from "./dom.js"
import { fitToScreen } from "./fit.js"
import { patch } from "./patch.js"

const SETTLE_MS = 120
const LEAVE_MS = 80
const TIMEOUT_MS = 30_000

export class FigureDisplay {
  /** @type {PickedFigure | null} */
  #picked = null
  /** @type {FigureView | undefined} */
  #shown
  /** @type {string | undefined} */
  #pointedId
  /**
   * A click that Python has not answered yet.
   * @type {string | undefined}
   */
  #clickedId
  /** @type {{ inputs: string | null; views: Record<string, FigureView> }} */
  #previews = { inputs: null, views: {} }
  #fetching = false
  #isEditing = false
  #settleTimer = 0
  #leaveTimer = 0

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.app = app
  }

  /** @param {PickedFigure | null} picked */
  show(picked) {
    this.#picked = picked
    this.#shown = undefined
    if (!picked) return this.app.lighting.lightFigure("", {})
    if (!this.app.requests.actions.some(({ call }) => call[0] === "pick")) this.#clickedId = undefined
    this.#render()
    this.#fetchPreviewsAfter(SETTLE_MS)
  }

  /**
   * While the pointer or the focus is on the data, the next edit would only outdate the previews.
   * @param {boolean} isEditing
   */
  setEditing(isEditing) {
    if (isEditing === this.#isEditing) return
    this.#isEditing = isEditing
    this.#fetchPreviewsAfter(0)
  }

  /** @param {number} milliseconds */
  #fetchPreviewsAfter(milliseconds) {
    clearTimeout(this.#settleTimer)
    // On a touch screen, previews are fetched when a figure takes the focus.
    if (this.#pointedId || !(this.#isEditing || matchMedia("(hover: none) and (pointer: coarse)").matches)) {
      this.#settleTimer = setTimeout(() => this.#fetchPreviews(), milliseconds)
    }
  }

  /** @param {string | undefined} id */
  preview(id) {
    clearTimeout(this.#leaveTimer)
    if (id === this.#pointedId) return
    const change = () => {
      this.#pointedId = id
      if (id && !this.#viewOf(id)) this.#fetchPreviews()
      this.#render()
    }
    // A short wait on leaving, so that crossing the gap between two numbers does not flicker.
    if (id) change()
    else this.#leaveTimer = setTimeout(change, LEAVE_MS)
  }

  /** @param {string | undefined} id */
  pick(id) {
    this.#clickedId = id
    this.#render()
  }

  /** @param {string | undefined} id */
  #viewOf(id) {
    if (!id || !this.#picked) return undefined
    if (id === this.#picked.view.id) return this.#picked.view
    return this.#previews.inputs === this.#picked.inputs ? this.#previews.views[id] : undefined
  }

  #render() {
    if (!this.#picked) return
    const view = this.#viewOf(this.#pointedId) ?? this.#viewOf(this.#clickedId) ?? this.#picked.view
    if (view === this.#shown) return
    this.#shown = view
    const { root, plots, lighting } = this.app
    const [picture, heading, working] = ["picture", "heading", "working"].map((name) =>
      first(root, `[data-live=${name}]`),
    )
    if (picture) plots.draw(picture, view.id, view.overlay)
    if (heading) patch(heading, view.heading)
    if (working) {
      patch(working, view.working)
      working.dataset.working = view.id
    }
    lighting.lightFigure(view.lit, view.roles)
    lighting.update()
    fitToScreen(root)
  }

  async #fetchPreviews() {
    if (this.#fetching || !this.#picked) return
    const { inputs } = this.#picked
    const { views, inputs: knownInputs } = this.#previews
    const figures = [...new Set(all(this.app.root, "[data-figure]").map(({ dataset }) => dataset.figure ?? ""))]
    const known = figures.filter((id) => id in views)
    const wanted = figures.filter((id) => !(id in views))
    if (knownInputs === inputs && !wanted.length) return
    this.#fetching = true
    const request = { inputs: JSON.parse(inputs), known_inputs: knownInputs && JSON.parse(knownInputs), wanted, known }
    /** @type {Outcome<Record<string, FigureView>>} */
    const { reply } = await this.app.host.call("previews", JSON.stringify(request), AbortSignal.timeout(TIMEOUT_MS))
    this.#fetching = false
    if (!reply) return
    this.#previews = { inputs, views: { ...Object.fromEntries(known.map((id) => [id, views[id]])), ...reply } }
    if (this.#picked?.inputs === inputs) this.#render()
    else if (!this.app.requests.actions.length) this.#fetchPreviewsAfter(0)
  }
}
