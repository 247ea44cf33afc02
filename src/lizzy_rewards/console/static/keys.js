// Shortcuts. A key that is pressed while the page is changing waits for its turn.

import { settled } from "./pages.js";

const waiting = [];

const controlFor = (key) =>
  [...document.querySelectorAll(`[aria-keyshortcuts~="${CSS.escape(key)}"]`)].find((control) => !control.closest("[hidden]"));

async function pressInTurn() {
  while (waiting.length) {
    await settled();
    const shown = document.querySelector("main .error");
    controlFor(waiting[0])?.click();
    await settled();
    const error = document.querySelector("main .error");
    if (error && error !== shown) waiting.length = 0; // They were meant for what would have come next.
    waiting.shift();
  }
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select") || document.querySelector("dialog[open]");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const control = controlFor(key);
  if (!control && !waiting.length) return;
  if (control) event.preventDefault();
  if (event.repeat && (waiting.length || !control.matches("[data-step]"))) return;
  if (waiting.push(key) === 1) pressInTurn();
});
