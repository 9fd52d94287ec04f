// What a reply can ask of the browser, besides showing the page. state/effects.py is the other side.
import { copy } from "./clipboard.js"

const REFRESH_MS = 250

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
      document.getElementById(effect.id)?.focus()
      break
    case "go":
      app.goTo(effect.page)
      break
    case "image":
      app.plots.download(effect.figure, effect.format, effect.name)
      break
    case "refresh":
      setTimeout(() => app.requests.refresh(), REFRESH_MS)
      break
    case "scroll":
      for (const element of app.root.querySelectorAll(effect.selector)) {
        element.scrollIntoView({ block: "nearest", inline: "nearest" })
      }
  }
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
