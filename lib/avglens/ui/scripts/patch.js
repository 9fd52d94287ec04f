// Brings an element's children up to date in place, so that focus, scrolling and typed text survive.
// An element with data-keep belongs to a script: its children and extra attributes are left alone.
import { all } from "./dom.js"

/** @typedef {Record<string, string>} Rows */

/**
 * The key of the row that each node shows.
 * @type {WeakMap<Node, string | undefined>}
 */
const rowKeys = new WeakMap()

/**
 * `html` may hold placeholders for `rows`; see row_reuse.py.
 * @param {Element} element
 * @param {string} html
 * @param {Rows} rows
 */
export function patch(element, html, rows = {}) {
  patchChildren(element, parsed(html), rows)
}

/**
 * The elements of a page that is not on show, with their rows.
 * @param {string} html
 * @param {Rows} rows
 * @param {string} selector
 */
export function partsOf(html, rows, selector) {
  const parts = all(parsed(html), selector)
  for (const part of parts) fillPlaceholders(part, rows)
  return parts
}

/**
 * For a row that a script has changed.
 * @param {Element | null} row
 */
export function forgetRow(row) {
  if (row) rowKeys.delete(row)
}

/** @param {string} html */
function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content
}

/**
 * @param {string} key
 * @param {Rows} rows
 */
function newRow(key, rows) {
  const row = parsed(rows[key]).children[0]
  rowKeys.set(row, key)
  return row
}

/**
 * @param {Element} parent
 * @param {Node} model
 * @param {Rows} rows
 */
function patchChildren(parent, model, rows) {
  let current = parent.firstChild
  for (const child of [...model.childNodes]) {
    const key = child instanceof HTMLTemplateElement ? child.dataset.row : undefined
    if (current && key && rowKeys.get(current) === key) {
      current = current.nextSibling
      continue
    }
    const wanted = key ? newRow(key, rows) : child
    const id = idOf(wanted)
    if (id && id !== idOf(current) && [...parent.children].some((other) => other.id === id)) {
      while (current && idOf(current) !== id) current = removeAndAdvance(current)
    }
    if (current && alike(current, wanted)) {
      patchNode(current, wanted, rows)
      rowKeys.set(current, key)
      current = current.nextSibling
    } else {
      if (wanted instanceof Element) fillPlaceholders(wanted, rows)
      parent.insertBefore(wanted, current)
    }
  }
  while (current) current = removeAndAdvance(current)
}

/**
 * @param {Element} element
 * @param {Rows} rows
 */
function fillPlaceholders(element, rows) {
  for (const placeholder of all(element, "template[data-row]")) {
    placeholder.replaceWith(newRow(placeholder.dataset.row ?? "", rows))
  }
}

/** @param {Node | null} node */
function idOf(node) {
  return node instanceof Element ? node.id : ""
}

/** @param {ChildNode} node */
function removeAndAdvance(node) {
  const next = node.nextSibling
  node.remove()
  return next
}

/**
 * @param {Node} node
 * @param {Node} model
 */
function alike(node, model) {
  if (node.nodeName !== model.nodeName) return false
  if (!(node instanceof Element && model instanceof Element)) return true
  return ["id", "type", "data-keep"].every((name) => node.getAttribute(name) === model.getAttribute(name))
}

/**
 * @param {Node} node
 * @param {Node} model
 * @param {Rows} rows
 */
function patchNode(node, model, rows) {
  if (node.isEqualNode(model)) return
  if (!(node instanceof Element && model instanceof Element)) {
    node.nodeValue = model.nodeValue
    return
  }
  const kept = model.hasAttribute("data-keep")
  const field = node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement ? node : undefined
  const oldText = field?.defaultValue
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value && !(kept && name === "class")) node.setAttribute(name, value)
  }
  if (kept) return
  for (const name of node.getAttributeNames()) {
    if (!model.hasAttribute(name) && name !== "open") node.removeAttribute(name)
  }
  patchChildren(node, model, rows)
  // A field follows Python only when Python changed it, so text that was refused stays there to be corrected.
  if (field && field.defaultValue !== oldText && field.value !== field.defaultValue) {
    const isFocused = field === document.activeElement
    const isSelected = isFocused && field.selectionStart === 0 && field.selectionEnd === field.value.length
    const stillTyping = field.hasAttribute("data-input") && isFocused && !(isSelected && field.value)
    if (!stillTyping) field.value = field.defaultValue
    if (!stillTyping && isSelected) field.select()
  }
}
