// Keys and pasting in the cells of a matrix or table, as in a spreadsheet.
import { closest } from "./dom.js"

export const COUNT_FIELDS = ".count input"
const SEVERAL_VALUES = /\S\s+\S|[\t;[]|,.*,/

/** @param {import("./app.js").App} app */
export function listenToCounts({ root, requests }) {
  root.addEventListener("focusin", (event) => countField(event)?.select())
  root.addEventListener("keydown", (event) => {
    const field = countField(event)
    if (!field || event.isComposing || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return
    const next = neighbour(field, event.key)
    if (next) {
      event.preventDefault()
      next.focus()
    }
  })
  root.addEventListener("paste", (event) => {
    const field = countField(event)
    const text = event.clipboardData?.getData("text/plain") ?? ""
    if (!field || !SEVERAL_VALUES.test(text)) return
    event.preventDefault()
    finishTyping(field)
    /** @type {Call} */
    const call = JSON.parse(field.dataset.paste ?? "")
    requests.act([...call, text])
  })
}

/**
 * A field takes Python's value only while all its text is selected.
 * @param {HTMLInputElement} field
 */
export function finishTyping(field) {
  field.value ||= field.defaultValue
  field.select()
}

/** @param {Event} event */
export function countField({ target }) {
  return /** @type {HTMLInputElement | null} */ (closest(target, COUNT_FIELDS))
}

/**
 * Left and right move the caret until it is at that end.
 * @param {HTMLInputElement} field
 * @param {string} key
 */
function neighbour(field, key) {
  const cell = field.closest("td")
  const row = field.closest("tr")
  if (!cell || !row) return undefined
  const cells = {
    Enter: cell.nextElementSibling ?? row.nextElementSibling,
    ArrowUp: row.previousElementSibling?.children[cell.cellIndex],
    ArrowDown: row.nextElementSibling?.children[cell.cellIndex],
    ArrowLeft: field.selectionStart === 0 ? cell.previousElementSibling : undefined,
    ArrowRight: field.selectionEnd === field.value.length ? cell.nextElementSibling : undefined,
  }
  return cells[/** @type {keyof typeof cells} */ (key)]?.querySelector("input")
}
