// A new visitor's opening page, from the answers that precompiling.py made for it.

/** @type {{ inputs: string; language: string } | undefined} */
let opened

/**
 * @param {string} json a Request
 * @param {string} address
 * @param {string[]} spoken the languages' codes
 * @returns {Promise<Outcome<any> | undefined>}
 */
export async function openingReply(json, address, spoken) {
  const { page, state, progress, actions, link, languages } = JSON.parse(json)
  const linked = spoken.find((code) => link === `?lang=${code}`)
  if (page !== "explore" || state !== "{}" || progress !== "{}" || actions.length || (link && !linked)) return
  const codes = languages.map((/** @type {string} */ tag) => tag.slice(0, 2).toLowerCase())
  const name = linked ? `${linked}-link` : [...codes, "en"].find((code) => spoken.includes(code))
  const text = await textOf(`opening-${name}.json`)
  if (!text) return
  const reply = JSON.parse(text.replaceAll("https://root.invalid/", address))
  opened = { inputs: JSON.stringify(JSON.parse(reply.figure.inputs)), language: reply.language }
  return { reply }
}

/**
 * @param {string} json a PreviewRequest
 * @returns {Promise<Outcome<any> | undefined>}
 */
export async function openingPreviews(json) {
  if (JSON.stringify(JSON.parse(json).inputs) !== opened?.inputs) return
  const text = await textOf(`previews-${opened.language}.json`)
  return text ? { reply: JSON.parse(text) } : undefined
}

/**
 * Without the file, Python answers.
 * @param {string} file
 */
function textOf(file) {
  return fetch(new URL(file, import.meta.url))
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "")
}
