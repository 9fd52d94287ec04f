// What the tab keeps through a reload.

/**
 * Whatever is damaged starts afresh.
 * @param {Host} host
 * @returns {TabMemory}
 */
export function loadTabMemory(host) {
  let stored
  try {
    stored = JSON.parse(host.load("tab") ?? "{}")
  } catch {
    stored = {}
  }
  return {
    state: typeof stored?.state === "string" ? stored.state : "{}",
    actions: Array.isArray(stored?.actions) ? stored.actions.filter(isAction) : [],
    drafts: stored?.drafts instanceof Object ? stored.drafts : {},
    opened: stored?.opened === true,
  }
}

/** @param {Partial<QueuedAction> | null} action */
function isAction(action) {
  return typeof action?.page === "string" && Array.isArray(action.call)
}
