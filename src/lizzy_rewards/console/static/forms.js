// Sends forms without leaving the page, so that an error stands beside its field and nothing typed is lost.

import { markLine } from "./editors.js";
import { go, isLeaving, track } from "./pages.js";

// The request under way for each place, if its button has `data-reads`. One that writes is never given up.
const reads = new Map();

export async function send(form, button, url, body, { quietly = false } = {}) {
  const into = button?.dataset.into ?? form.dataset.into;
  const isRead = Boolean(button?.matches("[data-reads]"));
  const request = new AbortController();
  if (isRead) {
    reads.get(into)?.abort();
    reads.set(into, request);
  }
  if (!quietly) button?.setAttribute("aria-busy", "true");
  let answer;
  try {
    const response = await fetch(url, { method: "POST", body, headers: { "X-Console-Form": "1" }, signal: request.signal });
    answer = await response.json();
  } catch {
    answer = { error: { message: "The server did not answer. Try again." } };
  }
  if (request.signal.aborted) return;
  if (answer.location) {
    form.dispatchEvent(new Event("saved"));
    return go(answer.location);
  }
  button?.removeAttribute("aria-busy");
  clearErrors(form, quietly ? "[data-of-read]" : "");
  const place = document.getElementById(into);
  if (answer.error) {
    if (isRead && into !== "config") place.replaceChildren(); // What it showed no longer holds.
    return showError(form, button, answer.error, isRead, quietly);
  }
  place.innerHTML = answer.html; // The server has escaped it.
  place.dispatchEvent(new CustomEvent("filled", { bubbles: true, detail: body }));
  place.closest("dialog")?.showModal();
  if (button && !button.isConnected) document.getElementById(button.id)?.focus();
  if (!quietly) place.scrollIntoView({ block: "nearest" });
}

export function clearErrors(within, which = "") {
  for (const error of within.querySelectorAll(`p.error${which}`)) {
    const control = document.querySelector(`[aria-errormessage="${error.id}"]`);
    control?.removeAttribute("aria-invalid");
    control?.parentElement.querySelector(".wrong")?.classList.remove("wrong");
    error.remove();
  }
}

function showError(form, button, { message, param }, isRead, quietly) {
  const [field] = [...form.querySelectorAll("[data-param]")]
    .filter(({ dataset }) => `${param}.`.startsWith(`${dataset.param}.`))
    .reverse()
    .sort((one, other) => other.dataset.param.length - one.dataset.param.length);
  const inside = field && param.slice(field.dataset.param.length + 1);
  const error = Object.assign(document.createElement("p"), { className: "error", id: `error-${Date.now()}` });
  error.textContent = inside ? `${inside}: ${message}` : message;
  error.setAttribute("role", "alert");
  error.toggleAttribute("data-of-read", isRead);
  if (field) clearErrors(field);
  const near = button?.closest("[data-errors]");
  (field ?? (form.contains(near) ? near : form)).append(error);
  error.closest("details")?.setAttribute("open", "");
  const control = field?.matches(".field") && field.querySelector("[id][name]");
  if (!control) return quietly || error.scrollIntoView({ block: "nearest" });
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-errormessage", error.id);
  markLine(field, message);
  if (!quietly) control.focus();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (isLeaving || document.querySelector("[aria-busy]:not([data-reads], [data-into])") || button?.ariaBusy) return;
  if (form.dataset.confirm && button?.name !== "_curl" && !confirm(form.dataset.confirm)) return;
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  track(send(form, button, url, new URLSearchParams(new FormData(form, button))));
});

document.addEventListener("input", ({ target }) => {
  const field = target.closest(".field");
  if (field) clearErrors(field);
});

// Empty filters would clutter the URL.
document.addEventListener("formdata", ({ target, formData }) => {
  if (target.matches("form.filters")) for (const [name, value] of [...formData]) if (!value) formData.delete(name);
}, true);
