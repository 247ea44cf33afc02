// Scores as the user types, where that is free. A score stands only beside what it is of.

import { keepDrafts } from "./drafts.js";
import { send } from "./forms.js";

const PAUSE_MS = 350;
const form = document.getElementById("playground");
const isFree = form && "automatic" in form.dataset;
const isOfConfig = (name) => /^(config|secrets|_parts)\b/.test(name);
const DEPENDS_ON = {
  result: (name) => isOfConfig(name) || !/^(_|name$|sample|filter|examples)/.test(name),
  "sample-results": isOfConfig,
};
const scoredWith = {};
let timer;

const fieldsFor = (id, fields) => JSON.stringify([...fields].filter(([name]) => DEPENDS_ON[id](name)));
const typed = () => new URLSearchParams(new FormData(form));
const holds = (id) => scoredWith[id] === fieldsFor(id, typed());

function score() {
  const body = typed();
  body.set("_automatic", "1");
  send(form, document.getElementById("score"), form.getAttribute("action"), body, { quietly: true });
}

function dropOutdated() {
  for (const id in DEPENDS_ON) {
    const place = document.getElementById(id);
    if (holds(id) || !place.firstElementChild) continue;
    const note = id === "result" && isFree ? "Scoring…" : "The answer or the config has changed since. Score it again.";
    place.replaceChildren(Object.assign(document.createElement("p"), { className: "muted outdated", textContent: note }));
  }
}

function changed() {
  dropOutdated();
  clearTimeout(timer);
  if (isFree && !holds("result")) timer = setTimeout(score, PAUSE_MS);
}

if (form) {
  keepDrafts(form);
  if (isFree) score();
  form.addEventListener("input", ({ target }) => {
    if (DEPENDS_ON.result(target.name)) delete scoredWith.result;
    if (target.name !== "config.check") return changed();
    dropOutdated();
    document.getElementById("change-check").click();
  });
  document.addEventListener("filled", ({ target, detail }) => {
    if (target.id in DEPENDS_ON) scoredWith[target.id] = fieldsFor(target.id, detail);
    changed();
  });
  form.addEventListener("submit", ({ submitter }) => submitter?.id === "score" && clearTimeout(timer));
}
