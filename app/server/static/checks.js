// Finds out, before anyone is asked for consent, whether the game can be played here.

import { loadGame } from "./canvas.js";

const FRAMES = 60;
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

export function runChecks() {
  const list = document.getElementById("checks");
  if (!list) return;
  addEventListener("keydown", (event) => event.key === "ArrowRight" && report("keyboard", "passed"));
  const check = () => checkDrawing(Number(list.dataset.slowMs));
  document.getElementById("again")?.addEventListener("click", check);
  check();
}

/** @param {number} slowMs */
async function checkDrawing(slowMs) {
  report("graphics", "waiting");
  report("frames", "waiting");
  // As large as the game will be, since that is what a weak computer cannot keep up with.
  const canvas = Object.assign(document.createElement("canvas"), {
    className: "probe",
    width: innerWidth * devicePixelRatio,
    height: innerHeight * devicePixelRatio,
  });
  const gl = canvas.getContext("webgl2") ?? canvas.getContext("webgl");
  const canDraw = gl !== null && (await loadGame().then(Boolean, () => false));
  report("graphics", canDraw ? "passed" : "failed");
  document.getElementById("frames")?.toggleAttribute("hidden", !canDraw);
  if (!canDraw) return;
  document.body.append(canvas);
  let slow = 0;
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < FRAMES; frame += 1) {
    gl.clear(gl.COLOR_BUFFER_BIT);
    const now = await new Promise(requestAnimationFrame);
    slow += Number(now - last > slowMs);
    last = now;
  }
  canvas.remove();
  report("frames", slow <= MOST_SLOW ? "passed" : "failed");
}
