// Brings an element's children up to date in place, so that focus, scrolling and typed text survive.
// An element with data-keep belongs to a script: its children and extra attributes are left alone.
const pieceShown = new WeakMap()
let pieces

// `html` may hold placeholders for `htmlByKey`; see pieces.py.
export function patch(element, html, htmlByKey) {
  pieces = htmlByKey
  patchChildren(element, parsed(html))
}

// For a piece that a script has changed.
export function forget(element) {
  pieceShown.delete(element)
}

function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content
}

function pieceFor(placeholder) {
  const element = parsed(pieces[placeholder.dataset.piece]).firstChild
  pieceShown.set(element, placeholder.dataset.piece)
  return element
}

function patchChildren(parent, model) {
  let current = parent.firstChild
  for (let wanted of [...model.childNodes]) {
    const key = wanted.dataset?.piece
    if (key && pieceShown.get(current) === key) {
      current = current.nextSibling
      continue
    }
    if (key) wanted = pieceFor(wanted)
    const moved = wanted.id && current?.id !== wanted.id && [...parent.children].find((child) => child.id === wanted.id)
    if (moved) while (current !== moved) current = removed(current)
    if (current && alike(current, wanted)) {
      patchNode(current, wanted)
      pieceShown.set(current, key)
      current = current.nextSibling
    } else {
      for (const placeholder of wanted.querySelectorAll?.("[data-piece]") ?? []) placeholder.replaceWith(pieceFor(placeholder))
      parent.insertBefore(wanted, current)
    }
  }
  while (current) current = removed(current)
}

function removed(node) {
  const next = node.nextSibling
  node.remove()
  return next
}

function alike(node, model) {
  if (node.nodeName !== model.nodeName) return false
  if (node.nodeType !== Node.ELEMENT_NODE) return true
  return node.id === model.id && node.type === model.type && "keep" in node.dataset === "keep" in model.dataset
}

function patchNode(node, model) {
  if (node.isEqualNode(model)) return
  if (node.nodeType !== Node.ELEMENT_NODE) return void (node.data = model.data)
  const kept = "keep" in model.dataset
  // A field follows Python only when Python changed it, so text that was refused stays there to be corrected.
  const value = node.defaultValue !== model.defaultValue ? model.defaultValue : undefined
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value && !(kept && name === "class")) node.setAttribute(name, value)
  }
  if (kept) return
  for (const name of node.getAttributeNames()) {
    if (!model.hasAttribute(name) && name !== "open") node.removeAttribute(name)
  }
  patchChildren(node, model)
  const stillTyping = "input" in node.dataset && node === document.activeElement
  if (value !== undefined && !stillTyping && node.value !== value) node.value = value
}
