// Opens a row of the table in the side panel. The URL's fragment names the row.

import { go, track } from "./pages.js";

const rows = () => [...document.querySelectorAll("tr[data-row]")];
const chosen = () => document.querySelector("tr[aria-selected]");

let lastPlace;

function open(row) {
  const side = document.getElementById("side");
  chosen()?.removeAttribute("aria-selected");
  side.hidden = !row;
  history.replaceState(null, "", row ? `#${row.dataset.row}` : location.pathname + location.search);
  if (!row) return;
  lastPlace = rows().indexOf(row);
  row.setAttribute("aria-selected", "true");
  row.scrollIntoView({ block: "nearest" });
  const content = side.lastElementChild;
  content.replaceChildren(row.querySelector("template").content.cloneNode(true));
  content.scrollTop = 0;
  content.focus({ preventScroll: true });
  side.dispatchEvent(new Event("filled", { bubbles: true }));
}

// A list is paged only forward, so each page's predecessor is remembered.
function step(by) {
  const row = rows()[rows().indexOf(chosen()) + by];
  if (row) return open(row);
  const here = location.pathname + location.search;
  const next = document.querySelector("a[rel=next]")?.getAttribute("href");
  const previous = sessionStorage.getItem(`before ${here}`);
  if (by > 0 && next) track(go(`${next}#first`));
  if (by < 0 && previous) track(go(`${previous}#last`));
}

function openFromUrl() {
  const next = document.querySelector("a[rel=next]")?.getAttribute("href");
  if (next && rows().length) sessionStorage.setItem(`before ${next}`, location.pathname + location.search);
  const name = location.hash.slice(1);
  const ends = new Map([["first", rows()[0]], ["last", rows().at(-1)]]);
  // A row that no longer matches the filters, now that it has a label, gives way to the next.
  const row = ends.get(name) ?? rows().find(({ dataset }) => dataset.row === name) ?? (name && rows()[lastPlace]);
  if (row) open(row);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const row = target.closest("tr[data-row]");
  if (row && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    open(row);
  }
  const stepper = target.closest("#side [data-step]");
  if (stepper) step(Number(stepper.dataset.step));
  if (target.closest("#side [data-close]")) {
    chosen().querySelector("a").focus();
    open(null);
  }
});

document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  const isTyping = target.matches("input:not([type=checkbox]), textarea, select");
  if (key === "j" && !isTyping && !ctrlKey && !metaKey && !chosen() && rows().length) open(rows()[0]);
});

document.addEventListener("drawn", openFromUrl);
openFromUrl();
