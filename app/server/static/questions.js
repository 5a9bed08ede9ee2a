// Saves each answer as it is given, and shows the questions that follow from it.

import { send } from "./connection.js";

const TYPING_MS = 800;

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} extra
 */
export function fieldsOf(form, extra) {
  const fields = new URLSearchParams(extra);
  for (const [name, value] of new FormData(form)) fields.append(name, String(value));
  return fields;
}

export function watchAnswers() {
  const form = document.getElementById("questions")?.closest("form");
  if (!form) return;
  let timer = 0;
  let latest = 0;
  const save = async () => {
    clearTimeout(timer);
    // What is typed while the page is being left would come too late.
    if (form.ariaBusy) return;
    const own = (latest += 1);
    const { html = "" } = await send(fieldsOf(form, { action: "save" }));
    if (own === latest) showFollowUps(html);
  };
  /** @param {HTMLInputElement | HTMLTextAreaElement} control */
  const changed = (control) => {
    if (control.type === "range") {
      control.classList.remove("untouched");
      /** @type {HTMLInputElement} */ (control.previousElementSibling).value = control.value;
    }
    control.closest(".item")?.querySelector(".problem")?.remove();
    makeRoomFor(control);
    clearTimeout(timer);
    timer = setTimeout(save, ["radio", "checkbox"].includes(control.type) ? 0 : TYPING_MS);
  };
  form.addEventListener("input", ({ target }) => changed(/** @type {HTMLInputElement} */ (target)));
  form.addEventListener("submit", () => clearTimeout(timer));
  document.addEventListener("visibilitychange", save);

  /** @type {Element | null | undefined} */
  let wasChosen;
  const noteChoice = (/** @type {Event} */ { target }) => {
    wasChosen = /** @type {Element} */ (target).closest("[data-optional]")?.querySelector(":checked");
  };
  form.addEventListener("pointerdown", noteChoice);
  form.addEventListener("keydown", noteChoice);
  form.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    // Choosing again takes back an answer that is not required.
    const isTakenBack = target.type === "radio" && target === wasChosen;
    if (isTakenBack) target.checked = false;
    // A slider that is pressed in the middle has not moved, and has been answered all the same.
    if (isTakenBack || target.matches(".untouched")) changed(target);
  });
}

/**
 * An answer and “prefer not to say” take each other's place.
 * @param {Element} control
 */
function makeRoomFor(control) {
  const declines = control.closest("[data-kind=decline]") !== null;
  const others = declines ? ".item:not([data-kind=decline]) :is(input, textarea):enabled" : "[data-kind=decline] input";
  for (const element of control.closest("fieldset")?.querySelectorAll(others) ?? []) {
    const other = /** @type {HTMLInputElement} */ (element);
    if (other.type === "range") other.classList.add("untouched");
    else if (["radio", "checkbox"].includes(other.type)) other.checked = false;
    else other.value = "";
  }
}

/**
 * Adds and removes items. Those that stay are kept as they are, since someone may be typing in one.
 * @param {string} html
 */
function showFollowUps(html) {
  const shown = document.getElementById("questions");
  const wanted = new DOMParser().parseFromString(html, "text/html").getElementById("questions");
  if (!shown || !wanted) return;
  const items = (/** @type {Element} */ all) =>
    new Map([...all.querySelectorAll("[data-item]")].map((item) => [item.getAttribute("data-item"), item]));
  const [old, fresh] = [items(shown), items(wanted)];
  if ([...old.keys()].join() === [...fresh.keys()].join()) return;
  const focused = document.activeElement;
  const scrolled = scrollY;
  for (const [id, item] of fresh) {
    const kept = old.get(id);
    if (kept) item.replaceWith(kept);
  }
  shown.replaceWith(wanted);
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  scrollTo(0, scrolled);
}
