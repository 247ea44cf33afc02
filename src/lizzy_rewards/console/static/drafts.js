// Keeps the playground's unsaved work in this tab, so that leaving and coming back loses nothing.

import { numberAll } from "./editors.js";

const REDRAWN = ["config", "examples"];
const PREFIX = "draft ";

const isKept = ({ name, type }) => name === "if_revision" || (name && !["hidden", "password", "submit"].includes(type));

export function keepDrafts(form) {
  const key = `${PREFIX}${form.getAttribute("action")} ${location.search}`;
  const controls = () => [...form.elements].filter(isKept);
  // A saved reward's examples are stored at once.
  const places = REDRAWN.filter((id) => id === "config" || !form.elements._reward).flatMap((id) => document.getElementById(id) ?? []);

  function keep() {
    const copies = places.map((place) => place.cloneNode(true));
    for (const copy of copies) {
      for (const error of copy.querySelectorAll("p.error, .gutter > *")) error.remove();
      for (const control of copy.querySelectorAll("*")) ["aria-invalid", "aria-busy"].forEach((name) => control.removeAttribute(name));
    }
    const values = Object.fromEntries(controls().map(({ name, value }) => [name, value]));
    try {
      sessionStorage.setItem(key, JSON.stringify({ html: copies.map((copy) => copy.innerHTML), values }));
      onbeforeunload = null;
    } catch {
      onbeforeunload = (event) => event.preventDefault(); // It is too large to keep, so the browser asks.
    }
  }

  function forget() {
    sessionStorage.removeItem(key);
    onbeforeunload = null;
  }

  const draft = JSON.parse(sessionStorage.getItem(key));
  if (draft) {
    places.forEach((place, index) => (place.innerHTML = draft.html[index]));
    for (const control of controls()) control.value = draft.values[control.name] ?? control.value;
    document.getElementById("restored").hidden = false;
    numberAll();
  }
  form.addEventListener("input", keep);
  form.addEventListener("filled", ({ target }) => places.includes(target) && keep());
  form.addEventListener("saved", forget);
  document.getElementById("discard").addEventListener("click", () => {
    forget();
    location.reload();
  });
}

document.querySelector(".top form")?.addEventListener("submit", () => sessionStorage.clear()); // on signing out
