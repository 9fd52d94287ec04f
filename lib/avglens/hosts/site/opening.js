// The opening page before Python has started, from the answers that openings.py made for it.

/**
 * @typedef {object} Opening
 * @property {string} language the browser's
 * @property {string} link
 * @property {Pick<Reply, "state" | "seen" | "link">} tab
 * @property {{ progress: object; file: string }[]} pages the rest of the reply, by the records that it depends on
 * @property {string} previews
 */

/** @type {{ inputs: string; previews: string } | undefined} */
let opened

/**
 * @param {string} json a Request
 * @param {string} address
 * @param {Opening[]} openings
 * @returns {Promise<Outcome<any> | undefined>}
 */
export async function openingReply(json, address, openings) {
  const { page, state, progress, actions, link, own_link: isReload, languages } = JSON.parse(json)
  if (page !== "explore" || actions.length || link === undefined) return
  const codes = languages.map((/** @type {string} */ tag) => tag.slice(0, 2).toLowerCase())
  const language = [...codes, "en"].find((code) => openings.some((one) => one.language === code))
  const opening = openings.find(
    (one) => one.language === language && (isReload ? state === one.tab.state : state === "{}" && link === one.link),
  )
  const file = opening?.pages.find((one) => hasRecords(progress, one.progress))?.file
  const text = file && (await textOf(file))
  if (!opening || !text) return
  const reply = { ...JSON.parse(text.replaceAll("https://root.invalid/", address)), ...opening.tab }
  opened = { inputs: JSON.stringify(JSON.parse(reply.figure.inputs)), previews: opening.previews }
  return { reply }
}

/**
 * @param {string} json a PreviewRequest
 * @returns {Promise<Outcome<any> | undefined>}
 */
export async function openingPreviews(json) {
  if (JSON.stringify(JSON.parse(json).inputs) !== opened?.inputs) return
  const text = await textOf(opened.previews)
  return text ? { reply: JSON.parse(text) } : undefined
}

/**
 * @param {string} progress
 * @param {object} records
 */
function hasRecords(progress, records) {
  try {
    const stored = JSON.parse(progress)
    return Object.entries(records).every(([key, one]) => JSON.stringify(stored[key] ?? {}) === JSON.stringify(one))
  } catch {
    return false // damaged, so Python answers
  }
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
