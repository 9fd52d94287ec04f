// Copies a field's text. If the browser refuses, the text stays selected beside its Copy button.

/** @type {{ deliver: (text: Blob) => void; written: Promise<boolean> } | undefined} */
let reserved

/** For a click whose text has yet to come from Python: WebKit lets only the click itself start a copy. */
export function reserveClipboard() {
  if (!("ClipboardItem" in window)) return
  /** @type {(text: Blob) => void} */
  let deliver = () => {}
  const item = new ClipboardItem({ "text/plain": new Promise((resolve) => (deliver = resolve)) })
  const written = navigator.clipboard.write([item]).then(
    () => true,
    () => false,
  )
  reserved = { deliver, written }
}

/**
 * By execCommand too, since a classroom's plain-HTTP address has no navigator.clipboard.
 * @param {string} id
 */
export async function copy(id) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById(id))
  field.focus()
  field.select()
  const reservation = reserved
  reserved = undefined
  reservation?.deliver(new Blob([field.value], { type: "text/plain" }))
  const copied = document.execCommand("copy") || (await reservation?.written)
  document.querySelector(`[data-copied="${id}"]`)?.toggleAttribute("hidden", !copied)
}
