// Finds out, before anyone is asked for consent, whether the game can be played here.

const FRAMES = 60;
/** The first frames load fonts, as they do in a game's countdown. */
const WARM_UP = 20;
/** As in the report, which doubts a game with more than one slow frame in twenty. */
const MOST_SLOW = FRAMES / 20;

/**
 * @param {string} id
 * @param {"waiting" | "passed" | "failed"} state
 */
function report(id, state) {
  document.getElementById(id)?.setAttribute("data-state", state);
  const has = (/** @type {string} */ which) => document.querySelector(`#checks ${which}`) !== null;
  document.getElementById("passed")?.toggleAttribute("disabled", has("li:not([data-state=passed])"));
  document.getElementById("again")?.toggleAttribute("hidden", !has("[data-state=failed]"));
}

/** @param {Promise<boolean>} isDrawing whether the page's canvas has started */
export async function runChecks(isDrawing) {
  addEventListener("keydown", (event) => event.key === "ArrowRight" && report("keyboard", "passed"));
  const canDraw = await isDrawing;
  report("graphics", canDraw ? "passed" : "failed");
  document.getElementById("frames")?.toggleAttribute("hidden", !canDraw);
  if (!canDraw) return;
  const slowMs = Number(document.getElementById("checks")?.dataset.slowMs);
  let slow = 0;
  let last = 0;
  for (let frame = -WARM_UP; frame < FRAMES; frame += 1) {
    const now = await new Promise(requestAnimationFrame);
    slow += Number(frame >= 0 && now - last > slowMs);
    last = now;
  }
  document.getElementById("probe")?.toggleAttribute("hidden", true);
  report("frames", slow <= MOST_SLOW ? "passed" : "failed");
}
