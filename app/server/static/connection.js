// Requests to the server. They go one at a time, and each is sent again until it is answered.

/** @typedef {{ go?: string, html?: string, problem?: string }} Answer */

/** A game pauses once a request has waited this long. */
const PATIENCE_MS = 3000;
const GIVE_UP_MS = 10000;
const RETRY_MS = 500;

const { version = "", page = "", step = "", token = "" } = document.body.dataset;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
let behind = false;
/** @type {"elsewhere" | "failed" | undefined} */
let halted;

export function isBusy() {
  return waiting > 0;
}

/** The id of the words for why a game may not run. */
export function obstacle() {
  if (halted) return `browser_${halted}`;
  return behind ? "browser_offline" : undefined;
}

/**
 * Ends this page's part. Only loading it again goes on.
 * @param {"elsewhere" | "failed"} why
 */
export function halt(why) {
  if (halted) return;
  halted = why;
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById(why));
  dialog.addEventListener("close", () => dialog.showModal());
  dialog.showModal();
}

/**
 * Loads a view of the session, or with none its current step.
 * @param {string} view
 */
export function go(view) {
  location.replace(view ? `${token}?view=${view}` : token);
}

/**
 * Resolves once the server has stored it. It never does if the page has to be left.
 * @param {URLSearchParams} fields
 * @returns {Promise<Answer>}
 */
export function send(fields) {
  for (const [name, value] of Object.entries({ version, page, step })) fields.set(name, value);
  waiting += 1;
  const answered = queue.then(() => insist(fields));
  queue = answered.then(() => (waiting -= 1));
  return answered;
}

/** @param {URLSearchParams} fields */
async function insist(fields) {
  const timer = setTimeout(() => setBehind(true), PATIENCE_MS);
  let answer = await attempt(fields);
  while (!answer || answer === "under way") {
    if (answer) clearTimeout(timer);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    answer = await attempt(fields);
  }
  clearTimeout(timer);
  setBehind(false);
  if (answer.go) location.replace(answer.go);
  else if (answer.problem === "elsewhere") halt("elsewhere");
  // A game that loaded itself again unasked could do so for ever.
  else if (answer.problem === "stale" && !fields.has("stretch")) location.reload();
  else if (answer.problem) halt("failed");
  else return answer;
  return new Promise(() => {});
}

/**
 * @param {URLSearchParams} body
 * @returns {Promise<Answer | "under way" | undefined>} nothing if it is to be tried again
 */
async function attempt(body) {
  try {
    const response = await fetch(location.href, { method: "POST", body, signal: AbortSignal.timeout(GIVE_UP_MS) });
    if (response.status === 202) return "under way";
    if (response.status === 200 || response.status === 409) return await response.json();
    // Any other status may be that of a proxy or a captive network.
    return response.status === 400 || response.status === 413 ? { problem: "failed" } : undefined;
  } catch {
    return undefined;
  }
}

/** @param {boolean} isBehind */
function setBehind(isBehind) {
  behind = isBehind;
  document.getElementById("offline")?.toggleAttribute("hidden", !isBehind);
}
