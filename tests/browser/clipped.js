// What a visitor cannot read without scrolling a box or, in Present, the page. A list of short descriptions.
() => {
  const page = document.querySelector(".avglens .page")
  const found = []
  let spilling
  const report = (element, fault) =>
    found.push(`${fault}: ${element.localName}.${element.className} ${element.textContent.trim().slice(0, 30)}`)

  for (const element of page.querySelectorAll(":not(.plot *, input, select, option, textarea)")) {
    const style = getComputedStyle(element)
    const box = element.getBoundingClientRect()
    if (!box.width || style.clipPath !== "none" || element.closest(".frac > i")) continue
    if (style.overflowX !== "visible") {
      const [right, below] = [element.scrollWidth - element.clientWidth, element.scrollHeight - element.clientHeight]
      if (right > 1) report(element, `${right}px too wide`)
      if (below > 1) report(element, `${below}px too tall`)
    }
    const panel = element.parentElement.closest(".panel, .scroll, .page")
    const beyond = box.right - panel.getBoundingClientRect().right
    if (beyond > 1 && !panel.matches(".scroll") && !spilling?.contains(element)) {
      report((spilling = element), `${Math.round(beyond)}px beyond its panel`)
    }
  }

  for (const text of page.querySelectorAll(".plot text")) {
    const [box, plot] = [text, text.closest(".plot")].map((element) => element.getBoundingClientRect())
    const outside = box.left < plot.left - 1 || box.right > plot.right + 1
    if (box.width && outside) found.push(`off its plot: ${text.textContent}`)
    if (text.textContent.includes("…")) found.push(`shortened: ${text.textContent}`)
  }

  const below = page.offsetHeight - innerHeight
  if (page.matches(".presenting") && innerWidth > innerHeight && below > 1) found.push(`${below}px below the screen`)
  return found
}
