// What every page does: it sends its forms, takes over what the server changes, and says that it is still open.

import { showScene } from "./canvas.js";
import { runChecks } from "./checks.js";
import { halt, isBusy, send } from "./connection.js";
import { fieldsOf, watchAnswers } from "./questions.js";

const PING_MS = 4000;

/**
 * Sends a form, and shows what comes back if the page stays.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} extra
 */
async function submit(form, extra) {
  // A second press must not be taken for an answer to what the first one brings up.
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const { html = "" } = await send(fieldsOf(form, extra));
  form.ariaBusy = null;
  const focused = document.activeElement?.id;
  for (const part of new DOMParser().parseFromString(html, "text/html").querySelectorAll("[data-part]")) {
    form.querySelector(`[data-part=${part.getAttribute("data-part")}]`)?.replaceWith(part);
  }
  countDown();
  const next = form.querySelector("[data-focus]") ?? document.getElementById(focused ?? "");
  if (next instanceof HTMLElement) {
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "center" });
  }
}

/** Lets the participant go on once the page's least time is over. */
function countDown() {
  const note = document.querySelector("[data-wait]");
  if (!(note instanceof HTMLElement)) return;
  const until = performance.now() + Number(note.dataset.wait);
  const show = () => {
    const seconds = Math.ceil((until - performance.now()) / 1000);
    note.textContent = seconds > 0 ? (note.dataset.text ?? "").replace("{seconds}", String(seconds)) : "";
    if (seconds > 0) setTimeout(show, 200);
    else note.previousElementSibling?.removeAttribute("disabled");
  };
  show();
}

/**
 * Gives an action the next key that is pressed.
 * @param {HTMLButtonElement} button
 * @param {HTMLFormElement} form
 */
function listenForKey(button, form) {
  const label = button.textContent;
  const listening = new AbortController();
  const stop = () => {
    listening.abort();
    button.textContent = label;
  };
  /** @param {KeyboardEvent} event */
  const take = (event) => {
    if (event.repeat || event.key === "Tab") return;
    event.preventDefault();
    stop();
    if (event.key === "Escape") return;
    submit(form, { action: "key", for: button.dataset.key ?? "", sign: event.key, place: event.code });
  };
  button.textContent = button.dataset.listening ?? "";
  button.focus();
  button.addEventListener("keydown", take, { signal: listening.signal });
  button.addEventListener("blur", stop, { signal: listening.signal });
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.dataset.next) location.assign(form.dataset.next);
  else submit(form, { action: event.submitter?.getAttribute("value") ?? "" });
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement) || !target.form) return;
  if (target.dataset.check) submit(target.form, { action: `check:${target.dataset.check}` });
  if (target.dataset.key) listenForKey(target, target.form);
  if (target.id === "change-keys") {
    document.getElementById("keys")?.classList.add("changing");
    /** @type {HTMLElement | null} */ (document.querySelector("[data-key]"))?.focus();
  }
});

// A page that comes back from the browser's memory shows a step that is over.
addEventListener("pageshow", (event) => event.persisted && location.reload());

for (const link of document.querySelectorAll("a[data-spelled-out]")) {
  link.textContent = /** @type {HTMLAnchorElement} */ (link).href;
}
if ("atWork" in document.body.dataset) {
  const ping = () => isBusy() || send(new URLSearchParams({ action: "ping" }));
  // The first takes over from any other tab.
  ping();
  setInterval(ping, PING_MS);
}
countDown();
watchAnswers();
if (document.getElementById("checks")) runChecks(showScene());
else showScene().then((isShown) => isShown || halt("failed"));
