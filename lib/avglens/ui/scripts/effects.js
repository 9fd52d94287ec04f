// What a reply can ask of the browser, besides showing the page.
const EFFECTS = {
  announce: ({ text }, { speaker }) => speaker.textContent === text || (speaker.textContent = text),
  copy: ({ from }) => copy(from),
  download({ name, text, type }) {
    const href = URL.createObjectURL(new Blob([text], { type }))
    Object.assign(document.createElement("a"), { href, download: name }).click()
    setTimeout(() => URL.revokeObjectURL(href), 60_000)
  },
  focus: ({ id }) => document.getElementById(id)?.focus(),
  go: ({ page }, app) => app.goTo(page),
  image: ({ figure, format, name }, { plots }) => plots.download(figure, format, name),
  scroll({ selector }, { root }) {
    for (const element of root.querySelectorAll(selector)) element.scrollIntoView({ block: "nearest", inline: "nearest" })
  },
  // For work that takes a while: Python shows its progress and asks to be called again.
  later: ({ call, ms }, { exchange }, page = exchange.page) =>
    setTimeout(() => exchange.page === page && exchange.act(call), ms),
}

export function perform(effect, app) {
  EFFECTS[effect.effect](effect, app)
}

// Not navigator.clipboard, which a classroom's plain-HTTP address does not have. If this fails, the text stays selected.
export function copy(id) {
  const field = document.getElementById(id)
  field.focus()
  field.select()
  document.querySelector(`[data-copied="${id}"]`).hidden = !document.execCommand("copy")
}
