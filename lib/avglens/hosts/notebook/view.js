// The widget's view: a frame for the app, and its line to the kernel. Each view is a visitor of its own.
const PART_BYTES = 2 ** 22 // Jupyter drops its connection at a message of 10 MB
const SCALE = 0.85 // the size of a notebook's own type, at which the report, picture and working fit side by side

export default {
  /** @param {{ model: WidgetModel; el: HTMLElement; signal: AbortSignal }} view */
  render({ model, el, signal }) {
    const ask = lineTo(model, signal)
    el.textContent = model.get("starting")
    ask("page").then(({ reply }) => reply && el.replaceChildren(boxed(frameFor(reply, ask, el), model.get("height"))))
  },
}

/**
 * @param {WidgetModel} model
 * @param {AbortSignal} closed
 * @returns {Ask}
 */
function lineTo(model, closed) {
  /** @type {Map<string, (outcome: Outcome<any>) => void>} */
  const waiting = new Map()
  /** @type {WidgetListener} */
  const receive = async ({ id, trouble }, buffers) => {
    const settle = waiting.get(id)
    waiting.delete(id)
    settle?.(trouble ? { trouble } : { reply: await unpacked(buffers[0]) })
  }
  model.on("msg:custom", receive)
  closed.addEventListener("abort", () => model.off("msg:custom", receive))

  return async (name, body = "", fields = {}) => {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-")
    const bytes = await new Blob([body]).arrayBuffer()
    const outcome = new Promise((resolve) => waiting.set(id, resolve))
    for (let start = 0; start <= bytes.byteLength; start += PART_BYTES) {
      const end = start + PART_BYTES
      model.send({ ...fields, id, name, is_last: end > bytes.byteLength }, undefined, [bytes.slice(start, end)])
    }
    return outcome
  }
}

/** @param {DataView<ArrayBuffer>} gzipped */
function unpacked(gzipped) {
  return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"))).json()
}

/**
 * A frame keeps the app's ids, styles and keys apart from the notebook's. It loads again whenever its cell is moved.
 * @param {NotebookPage} page
 * @param {Ask} ask
 * @param {HTMLElement} output
 */
function frameFor(page, ask, output) {
  const frame = Object.assign(document.createElement("iframe"), { title: "avglens" })
  const imports = Object.fromEntries(Object.entries(page.scripts).map(([name, code]) => [name, asAddress(code)]))
  frame.srcdoc = `<!doctype html><body style="margin: 0">
    <script type="importmap">${JSON.stringify({ imports })}</script>
    <script type="module">import { mount } from "avglens/notebook_host.js"; mount(frameElement.avglens)</script>`
  /** @type {NotebookView} */
  const avglens = { ask, page, output, stored: {}, url: "", isOpen: false }
  return Object.assign(frame, { avglens })
}

/**
 * @param {HTMLElement} frame
 * @param {number} height
 */
function boxed(frame, height) {
  const box = document.createElement("div")
  const size = `${100 / SCALE}%`
  box.style.cssText = `position: relative; height: ${height}px; overflow: clip`
  frame.style.cssText = `position: absolute; width: ${size}; height: ${size}; max-width: none; border: 0;
    transform: scale(${SCALE}); transform-origin: 0 0`
  box.append(frame)
  return box
}

/** @param {string} code */
function asAddress(code) {
  return `data:text/javascript,${encodeURIComponent(code)}`
}
