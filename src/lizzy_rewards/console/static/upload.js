// Sends a file as the request's body, with its options in the query, as the API takes it.

import { send } from "./forms.js";

const form = document.getElementById("upload");
const importing = document.getElementById("import");

// The import button stays where it is, or the click that ends typing in a field would miss it.
function preview() {
  document.getElementById("preview").classList.add("stale");
  if (form.elements.file.files.length) upload(document.getElementById("show-preview"));
}

function upload(button) {
  const [file] = form.elements.file.files;
  const url = new URL(form.elements._path.value, location.href);
  url.searchParams.set("file_name", file.name);
  for (const [name, value] of new FormData(form, button)) {
    if (typeof value === "string" && value && !name.startsWith("_")) url.searchParams.append(name, value);
  }
  send(form, button, url, file);
}

function useOption({ field: name, value }) {
  const field = form.elements[name];
  field.value = name === "map" ? `${field.value}\n${value}`.trim() : value;
  field.closest("details").open = true;
  preview();
}

form?.addEventListener("change", ({ target }) => {
  if (target.type === "file") importing.hidden = true;
  preview();
});
form?.addEventListener("filled", ({ target }) => {
  target.classList.remove("stale");
  if (target.querySelector(".stats")) importing.hidden = false;
});
form?.addEventListener("click", ({ target }) => target.dataset.field && useOption(target.dataset));
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!event.submitter.ariaBusy) upload(event.submitter);
});
