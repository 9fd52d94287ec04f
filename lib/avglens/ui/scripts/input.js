// Turns clicks, keys and typing into the actions that the markup names. controls.py writes that markup.
import { copy, reserveClipboard } from "./clipboard.js"
import { COUNT_FIELDS, countField, finishTyping, listenToCounts } from "./counts.js"
import { all, closest, first } from "./dom.js"
import { forgetRow } from "./patch.js"

/** @typedef {import("./app.js").App} App */

/** @type {Record<string, [down: number, right: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }
const DRAFT_FIELDS = "[data-submit] :is(textarea, input:not([type]))[id]"
const LONGEST_DRAFT = 500_000 // a tab's storage holds a few megabytes
const EDIT_BUTTONS = "[data-cell], button[data-move]"
const TEXT_FIELDS = "textarea, select, input:not([type=checkbox], [type=file])"

/** @param {App} app */
export function listen(app) {
  listenToControls(app)
  listenToPointing(app)
  listenToKeys(app)
  listenToCounts(app)
}

/**
 * After a reply: edits that Python has not seen yet stay on show, and other controls take Python's word.
 * @param {App} app
 */
export function showPending({ root, requests }) {
  for (const { call, seen } of requests.actions) {
    const [name, id, on] = call
    const cell = name === "set_cell" && requests.isOnScreen(seen) && first(root, `[data-cell="${id}"]`)
    if (cell) press(cell, Boolean(on))
  }
  // Text that was typed but not sent returns after a reload or a change of page, unless Python has replaced it.
  const { drafts } = requests.memory
  for (const field of inputs(root, DRAFT_FIELDS)) {
    if (drafts[field.id]?.over !== field.defaultValue) delete drafts[field.id]
    else if (field.value !== drafts[field.id].value) field.value = drafts[field.id].value
  }
  if (requests.actions.length) return
  if (!first(root, "[role=alert]")) {
    for (const field of inputs(root, `:is(.drawer input[data-change], ${COUNT_FIELDS}):not([type=file], :focus)`)) {
      if (field.value !== field.defaultValue) field.value = field.defaultValue
    }
  }
  for (const box of inputs(root, "[type=checkbox][data-change]")) box.checked = box.defaultChecked
  for (const option of root.querySelectorAll("option")) {
    if (option.defaultSelected && option.closest("[data-change]")) option.selected = true
  }
}

/** @param {App} app */
function listenToControls(app) {
  const { root, requests } = app

  /**
   * @template {keyof HTMLElementEventMap} Type
   * @param {Type} type
   * @param {string} selector
   * @param {(element: HTMLInputElement, event: HTMLElementEventMap[Type]) => void} handle
   */
  function on(type, selector, handle) {
    root.addEventListener(type, (event) => {
      const element = closest(event.target, selector)
      if (element) handle(/** @type {HTMLInputElement} */ (element), event)
    })
  }

  // The first click of a double click may put another control under the second.
  let clickedOnce = false
  root.addEventListener(
    "click",
    (event) => {
      if (event.detail === 2 && clickedOnce) event.stopImmediatePropagation()
      clickedOnce = Boolean(closest(event.target, "[data-once]"))
    },
    { capture: true },
  )
  on("click", "[data-cell]", (cell) => setCell(app, cell, cell.ariaPressed !== "true"))
  on("click", "[data-figure]", ({ dataset }) => {
    requests.act(["pick", dataset.figure])
    app.figure.pick(dataset.figure)
  })
  on("click", "[data-click]", (button) => act(app, button, "click"))
  on("click", "[data-copy]", ({ dataset }) => copy(dataset.copy ?? ""))
  on("click", "[data-will-copy]", reserveClipboard)
  on("click", "[data-set-theme]", ({ dataset }) => app.theme.choose(dataset.setTheme ?? ""))
  on("click", "[data-go]", ({ dataset }, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return
    event.preventDefault()
    app.goTo(dataset.go ?? "")
  })
  on("input", "[data-input]", (field) => act(app, field, "input", field.value))
  on("change", "[data-change]", (field) => {
    if (field.type === "file") upload(app, field)
    else act(app, field, "change", field.type === "checkbox" ? field.checked : field.value)
  })
  on("input", DRAFT_FIELDS, ({ id, value, defaultValue }) => {
    if (value.length < LONGEST_DRAFT) requests.memory.drafts[id] = { value, over: defaultValue }
    else delete requests.memory.drafts[id]
  })
  on("reset", "form", (form) => {
    for (const { id } of inputs(form, DRAFT_FIELDS)) delete requests.memory.drafts[id]
  })
  on("submit", "[data-submit]", (form, event) => {
    event.preventDefault()
    const fields = new FormData(/** @type {HTMLFormElement} */ (event.target), event.submitter)
    for (const { name, value } of inputs(form, "[data-keep]")) fields.set(`${name}_token`, app.uploads.keep(value))
    act(app, form, "submit", Object.fromEntries(fields))
  })
}

/** @param {App} app */
function listenToPointing({ root, figure, lighting, likelyClick }) {
  /** @param {EventTarget | null} target */
  function pointAt(target) {
    const button = closest(target, EDIT_BUTTONS)
    if (button) likelyClick.expectSoon(() => editOf(button))
    else likelyClick.forget()
    figure.setEditing(Boolean(closest(target, ".grids")))
    figure.preview(closest(target, "[data-figure]")?.dataset.figure)
    lighting.pointAt(closest(target, "[data-lights], .cell"))
  }

  // A page that shifts under a resting pointer has not been pointed at.
  let restsAt = ""
  root.addEventListener("pointerover", ({ target, pointerType, clientX, clientY }) => {
    if (pointerType === "touch" || `${clientX},${clientY}` !== restsAt) pointAt(target)
  })
  root.addEventListener("pointerdown", ({ target }) => {
    const button = closest(target, EDIT_BUTTONS)
    if (button) likelyClick.expect(() => editOf(button))
  })
  root.addEventListener("pointerup", ({ clientX, clientY }) => (restsAt = `${clientX},${clientY}`))
  root.addEventListener("focusin", ({ target }) => pointAt(target))
  root.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch") pointAt(null)
  })
}

/** @param {App} app */
function listenToKeys(app) {
  let byKeyboard = false
  app.root.addEventListener("pointerdown", () => (byKeyboard = false))
  document.addEventListener("keydown", (event) => {
    byKeyboard ||= event.key === "Tab"
    // Safari ends a composition before it sends the key, and marks that key 229.
    if (event.isComposing || event.keyCode === 229) return
    const name = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key
    const shortcut = first(app.root, `[data-key~="${CSS.escape(name)}"]`)
    // Undo and a clicker's keys belong to the board, even while a count has the focus.
    const count = shortcut && /^(ctrl\+|Page)/.test(name) && countField(event)
    if (count) finishTyping(count)
    else if (event.altKey || (closest(event.target, TEXT_FIELDS) && event.key !== "Escape")) return
    if (name === "Escape" && first(app.root, ".menu")?.offsetHeight) return // the browser closes the menu
    const tableCell = closest(event.target, "[data-arrows] :is(td, th)")
    const gridCell = closest(event.target, "[data-cell]")
    // A presenter who clicked a number means the arrows to step; someone who tabbed into a table means them to move.
    if (tableCell && name in ARROWS && (byKeyboard || !shortcut)) moveFocus(tableCell, ...ARROWS[name])
    else if (gridCell && ["0", "1"].includes(name)) setCell(app, gridCell, name === "1")
    else if (shortcut) {
      app.figure.preview(undefined)
      if (shortcut.dataset.click) act(app, shortcut, "click")
      else shortcut.click()
    } else return
    event.preventDefault()
  })
}

/**
 * @param {App} app
 * @param {HTMLElement} control
 * @param {string} type
 * @param {unknown[]} values
 */
function act({ requests }, control, type, ...values) {
  /** @type {Call} */
  const call = JSON.parse(control.dataset[type] ?? "")
  requests.act([...call, ...values], type === "input")
}

/**
 * What a click on it would do.
 * @param {HTMLElement} button
 * @returns {Call}
 */
function editOf({ dataset, ariaPressed }) {
  return dataset.click ? JSON.parse(dataset.click) : ["set_cell", dataset.cell, ariaPressed !== "true"]
}

/**
 * @param {App} app
 * @param {HTMLElement} cell
 * @param {boolean} on
 */
function setCell({ requests }, cell, on) {
  requests.act(["set_cell", cell.dataset.cell, on])
  press(cell, on)
}

/**
 * Shows a click before Python has answered.
 * @param {HTMLElement} cell
 * @param {boolean} on
 */
function press(cell, on) {
  forgetRow(cell.closest("tr"))
  const oneClassRow = cell.closest("[data-one-a-row] tr")
  for (const each of oneClassRow ? all(oneClassRow, "[data-cell]") : [cell]) {
    const pressed = oneClassRow ? each === cell : on
    each.ariaPressed = String(pressed)
    if (each.firstChild) each.firstChild.nodeValue = pressed ? "1" : "0"
  }
}

/**
 * To the next button in that direction.
 * @param {HTMLElement} from
 * @param {number} down
 * @param {number} right
 */
function moveFocus(from, down, right) {
  const rows = [...(from.closest("table")?.rows ?? [])].map((row) => /** @type {HTMLElement[]} */ ([...row.cells]))
  let row = rows.findIndex((cells) => cells.includes(from))
  let column = rows[row].indexOf(from)
  while (rows[row + down]?.[column + right]) {
    row += down
    column += right
    const button = rows[row][column].querySelector("button")
    if (button) return button.focus()
  }
}

/**
 * @param {App} app
 * @param {HTMLInputElement} field
 */
async function upload({ requests, uploads }, field) {
  const { page } = requests
  /** @type {Call} */
  const call = JSON.parse(field.dataset.change ?? "")
  const sending = uploads.send([...(field.files ?? [])])
  field.value = ""
  const sent = await sending
  if (sent.length) requests.act([...call, sent], false, page)
}

/**
 * @param {HTMLElement} root
 * @param {string} selector
 * @returns {HTMLInputElement[]}
 */
function inputs(root, selector) {
  return all(root, selector)
}
