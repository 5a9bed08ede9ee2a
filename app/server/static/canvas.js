// Starts the game, and lends it the network, the times of the keys and the speaker. `Host` in the crate `web` is the
// other side of this.

import { go, halt, isBusy, obstacle, send } from "./connection.js";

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

/** Resolves to false if the page has a canvas that cannot be started. */
export async function showScene() {
  const canvas = document.querySelector("canvas[data-scene]");
  if (!(canvas instanceof HTMLCanvasElement)) return true;
  canvas.addEventListener("webglcontextlost", () => halt("failed"));
  addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && halt("failed"));
  try {
    // The crate `web`, compiled.
    const game = await import(new URL("web.js", import.meta.url).href);
    await game.default();
    await startApart(canvas, () => game.start(canvas, canvas.dataset.scene, host(canvas.dataset.game ?? "")));
  } catch (error) {
    console.error(error);
    return false;
  }
  document.getElementById("loading")?.remove();
  canvas.focus();
  return true;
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
  await start().finally(() => document.querySelector("body > input")?.remove());
  holder?.append(canvas);
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}
