// In Present, a panel that would run off the screen gets smaller type. The panels above it stay as they are.
import { all, first } from "./dom.js"

const SMALLEST_PX = 16
const MOST_LINES_A_SCREEN = 45
const MOST_SCREENS = 2 // a longer page has to scroll anyway
const STEP = 0.93

let due = false

/**
 * Once, after the caller's other changes: each try costs a layout.
 * @param {HTMLElement} root
 */
export function fitToScreen(root) {
  if (due) return
  due = true
  queueMicrotask(() => {
    due = false
    shrinkPanels(root)
  })
}

/**
 * A room cannot scroll the data that it is asked about.
 * @param {HTMLElement} panel
 */
function hidesData(panel) {
  const box = first(panel, ".question-data > .scroll")
  return box && (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
}

/** @param {HTMLElement} root */
function shrinkPanels(root) {
  const page = first(root, ".presenting")
  if (!page) return
  const panels = all(page, ".panel")
  for (const panel of panels) panel.style.removeProperty("font-size")
  if (page.offsetHeight > MOST_SCREENS * innerHeight) return

  const smallest = Math.max(SMALLEST_PX, innerHeight / MOST_LINES_A_SCREEN)
  const room = innerHeight - parseFloat(getComputedStyle(page).paddingBottom)
  const tooLow = (/** @type {HTMLElement} */ panel) =>
    Math.floor(panel.getBoundingClientRect().bottom - page.getBoundingClientRect().top) > room
  const sizes = new Map(panels.map((panel) => [panel, parseFloat(getComputedStyle(panel).fontSize)]))
  for (;;) {
    const shrinking = [...sizes].filter(([panel, size]) => size > smallest && (tooLow(panel) || hidesData(panel)))
    if (!shrinking.length) return
    for (const [panel, size] of shrinking) {
      sizes.set(panel, Math.max(smallest, size * STEP))
      panel.style.fontSize = `${sizes.get(panel)}px`
    }
  }
}
