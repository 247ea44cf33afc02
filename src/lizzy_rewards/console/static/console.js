import "./charts.js";
import "./editors.js";
import "./forms.js";
import "./keys.js";
import "./live.js";
import "./playground.js";
import "./rows.js";
import "./upload.js";

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(target.dataset.copy || target.previousElementSibling.textContent);
    target.textContent = "Copied";
    return;
  }
  // Over plain HTTP there is no clipboard, so the text is shown and selected.
  if (target.dataset.copy) target.before(Object.assign(document.createElement("code"), { textContent: target.dataset.copy }));
  getSelection().selectAllChildren(target.previousElementSibling);
  if (target.dataset.copy) target.remove();
});

document.addEventListener("change", ({ target }) => target.matches("[data-submits]") && target.form.requestSubmit());
