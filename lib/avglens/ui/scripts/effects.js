// What a reply can ask of the browser, besides showing the page. state/effects.py is the other side.
import { copy } from "./clipboard.js"

/**
 * @param {Effect} effect
 * @param {import("./app.js").App} app
 */
export function perform(effect, app) {
  switch (effect.effect) {
    case "announce":
      if (app.liveRegion.textContent !== effect.text) app.liveRegion.textContent = effect.text
      break
    case "copy":
      copy(effect.id)
      break
    case "download":
      download(effect.name, new Blob([effect.text], { type: effect.type }))
      break
    case "focus":
      focus(document.getElementById(effect.id))
      break
    case "go":
      app.goTo(effect.page)
      break
    case "image":
      app.plots.download(effect.figure, effect.format, effect.name)
      break
    case "refresh":
      app.requests.refreshAfter(effect.after)
      break
    case "scroll":
      for (const element of app.root.querySelectorAll(effect.selector)) {
        const isTall = element.hasAttribute("data-from-top") && element.clientHeight > innerHeight
        element.scrollIntoView({ block: isTall ? "start" : "nearest", inline: "nearest" })
      }
  }
}

/**
 * Browsers bring the middle of a tall element into view. One that is read from its top says so.
 * @param {HTMLElement | null} element
 */
function focus(element) {
  const fromTop = element?.hasAttribute("data-from-top")
  element?.focus({ preventScroll: fromTop })
  const top = element?.getBoundingClientRect().top ?? 0
  if (fromTop && (top < 0 || top > innerHeight / 2)) element?.scrollIntoView()
}

/**
 * @param {string} name
 * @param {Blob} content
 */
function download(name, content) {
  const href = URL.createObjectURL(content)
  Object.assign(document.createElement("a"), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
