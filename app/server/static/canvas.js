// Starts the game, and lends it the network, the times of the keys and the speaker. `Host` in the crate `web` is the
// other side of this.

import { go, halt, isBusy, obstacle, send } from "./connection.js";

/** The crate `web`, compiled. */
export async function loadGame() {
  const game = await import(new URL("web.js", import.meta.url).href);
  await game.default();
  return game;
}

/** @param {string} game its id, if one is being played */
function host(game) {
  /** @type {[string, string, boolean, number][]} */
  const keys = [];
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    const note = (/** @type {KeyboardEvent} */ event) => keys.push([event.code, event.key, type === "keydown", event.timeStamp]);
    if (game) addEventListener(type, note, { capture: true });
  }
  /** @type {AudioContext | undefined} */
  let speaker;
  return {
    go,
    obstacle,
    isSaving: isBusy,
    save: (/** @type {string} */ stretch) => void send(new URLSearchParams({ action: "play", game, stretch })),
    takeKeys: () => JSON.stringify(keys.splice(0)),
    /**
     * @param {Float32Array<ArrayBuffer>} samples
     * @param {number} sampleRate
     */
    sound(samples, sampleRate) {
      // A browser plays nothing before a key has been pressed, and would then play all that has piled up.
      if (navigator.userActivation?.hasBeenActive === false) return;
      speaker ??= new AudioContext();
      const buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.copyToChannel(samples, 0);
      const source = new AudioBufferSourceNode(speaker, { buffer });
      source.connect(speaker.destination);
      source.start();
    },
  };
}

export async function showScene() {
  const canvas = document.querySelector("canvas[data-scene]");
  if (!(canvas instanceof HTMLCanvasElement)) return;
  const fail = () => halt("failed");
  canvas.addEventListener("webglcontextlost", fail);
  addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && fail());
  try {
    const game = await loadGame();
    await startApart(canvas, () => game.start(canvas, canvas.dataset.scene, host(canvas.dataset.game ?? "")));
  } catch (error) {
    console.error(error);
    return fail();
  }
  document.getElementById("loading")?.remove();
  canvas.focus();
}

/**
 * eframe surrounds a canvas with elements that have inline styles, which the security policy forbids, unless the
 * canvas is outside the page at the start. It also adds a field for typing, which no game needs.
 * @param {HTMLCanvasElement} canvas
 * @param {() => Promise<void>} start
 */
async function startApart(canvas, start) {
  const holder = canvas.parentElement;
  const focused = document.querySelector(":focus") ?? document.querySelector("h1");
  canvas.remove();
  await start();
  document.querySelector("body > input")?.remove();
  holder?.append(canvas);
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}
