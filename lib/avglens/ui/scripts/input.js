// Turns clicks, keys and typing into the actions that the markup names.
import { copy } from "./effects.js"
import { forget } from "./patch.js"

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }
const DRAFT_FIELDS = "[data-submit] :is(textarea, input:not([type]))[id]"
const LONGEST_DRAFT = 500_000 // a tab's storage holds a few megabytes
const TEXT_FIELDS = "textarea, select, input:not([type=checkbox], [type=file])"

export function listen(app) {
  const { root, exchange, lens } = app
  const on = (type, selector, handle) =>
    root.addEventListener(type, (event) => {
      const element = event.target.closest(selector)
      if (element) handle(element, event)
    })
  const act = (element, type, ...rest) => exchange.act([...JSON.parse(element.dataset[type]), ...rest], type === "input")

  on("click", "[data-cell]", (cell) => setCell(app, cell, cell.ariaPressed !== "true"))
  on("click", "[data-figure]", ({ dataset }) => {
    exchange.act(["pick", dataset.figure])
    lens.pick(dataset.figure)
  })
  on("click", "[data-click]", (button) => act(button, "click"))
  on("click", "[data-copy]", ({ dataset }) => copy(dataset.copy))
  on("click", "[data-go]", (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return
    event.preventDefault()
    app.goTo(link.dataset.go)
  })
  on("input", "[data-input]", (field) => act(field, "input", field.value))
  on("change", "[data-change]", async (field) => {
    if (field.type !== "file") return act(field, "change", field.type === "checkbox" ? field.checked : field.value)
    const uploads = await upload(app, [...field.files])
    if (uploads?.length) act(field, "change", uploads)
    field.value = ""
  })
  on("input", DRAFT_FIELDS, ({ id, value, defaultValue }) => {
    exchange.memory.drafts[id] = value.length < LONGEST_DRAFT ? { value, over: defaultValue } : undefined
  })
  on("submit", "[data-submit]", (form, event) => {
    event.preventDefault()
    act(form, "submit", Object.fromEntries(new FormData(form, event.submitter)))
  })

  const attend = (element) => {
    lens.preview(element?.closest("[data-figure]")?.dataset.figure)
    lens.pointAt(element?.closest("[data-lights], .cell") ?? null)
  }
  let byKeyboard = false
  root.addEventListener("pointerover", ({ target }) => attend(target))
  root.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || attend(null))
  root.addEventListener("focusin", ({ target }) => attend(target))
  root.addEventListener("pointerdown", () => (byKeyboard = false))
  document.addEventListener("keydown", (event) => {
    byKeyboard ||= event.key === "Tab"
    if (event.altKey || (event.target.matches(TEXT_FIELDS) && event.key !== "Escape")) return
    const name = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key
    const shortcut = root.querySelector(`[data-key~="${CSS.escape(name)}"]`)
    const table = event.target.closest("[data-arrows]")
    // A presenter who clicked a number means the arrows to step; someone who tabbed into a table means them to move.
    if (table && name in ARROWS && (byKeyboard || !shortcut)) moveFocus(table, event.target, ARROWS[name])
    else if (event.target.dataset.cell && ["0", "1"].includes(name)) setCell(app, event.target, name === "1")
    else if (shortcut) {
      lens.preview(undefined)
      if (shortcut.dataset.click) act(shortcut, "click")
      else shortcut.click()
    } else return
    event.preventDefault()
  })
}

// After a reply: edits that Python has not seen yet stay on show, and other controls take Python's word.
export function showPending({ root, exchange }) {
  for (const [, name, id, on] of exchange.actions) {
    const cell = name === "set_cell" && root.querySelector(`[data-cell="${id}"]`)
    if (cell) press(cell, on)
  }
  // Text that was typed but not sent returns after a reload or a change of page, unless Python has replaced it.
  const { drafts } = exchange.memory
  for (const field of root.querySelectorAll(DRAFT_FIELDS)) {
    if (drafts[field.id]?.over !== field.defaultValue) delete drafts[field.id]
    else if (field.value !== drafts[field.id].value) field.value = drafts[field.id].value
  }
  if (exchange.actions.length) return
  if (!root.querySelector("[role=alert]")) {
    for (const field of root.querySelectorAll(".drawer input[data-change]:not([type=file], :focus)")) field.value = field.defaultValue
  }
  for (const box of root.querySelectorAll("[type=checkbox][data-change]")) box.checked = box.defaultChecked
  for (const option of root.querySelectorAll("select[data-change] option[selected]")) option.selected = true
}

function setCell({ exchange }, cell, on) {
  exchange.act(["set_cell", cell.dataset.cell, on])
  press(cell, on)
}

function press(cell, on) {
  forget(cell.closest("tr"))
  const row = cell.closest("[data-one-a-row] tr")
  for (const each of row?.querySelectorAll("[data-cell]") ?? [cell]) {
    const pressed = row ? each === cell : on
    each.ariaPressed = String(pressed)
    each.firstChild.data = pressed ? "1" : "0"
  }
}

function moveFocus(table, from, [down, right]) {
  let { cellIndex, parentElement: { rowIndex } } = from.closest("td, th")
  for (let cell; (cell = table.rows[(rowIndex += down)]?.cells[(cellIndex += right)]); ) {
    const button = cell.querySelector("button")
    if (button) return button.focus()
  }
}

async function upload({ exchange, settings }, files) {
  if (files.some((file) => file.size > settings.uploadLimit)) return exchange.report("too_large")
  const uploads = []
  for (const file of files) {
    const { reply } = await exchange.post("upload", file)
    if (!reply) return
    uploads.push([file.name, reply])
  }
  return uploads
}
