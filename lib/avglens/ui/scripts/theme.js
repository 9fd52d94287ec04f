// Light or dark: the device's setting, unless the visitor has chosen the other.

const PREFERS_DARK = matchMedia("(prefers-color-scheme: dark)")

export class Theme {
  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.app = app
    this.chosen = app.host.load("theme")
    PREFERS_DARK.addEventListener("change", () => this.show())
  }

  /**
   * Choosing the device's own theme goes back to following the device.
   * @param {string} theme
   */
  choose(theme) {
    this.chosen = theme === deviceTheme() ? "" : theme
    this.app.host.store("theme", this.chosen)
    this.show()
  }

  show() {
    const { root, host, plots } = this.app
    const theme = this.chosen || deviceTheme()
    if (theme === root.dataset.theme || !root.isConnected) return
    root.dataset.theme = theme
    host.showTheme(theme, getComputedStyle(root).getPropertyValue("--page"))
    plots.forgetColours()
    plots.refresh()
  }
}

function deviceTheme() {
  return PREFERS_DARK.matches ? "dark" : "light"
}
