// Line numbers beside JSON and Python. The style sheet decides where they show.

function number(area) {
  const gutter = area.previousElementSibling;
  const lines = area.value.split("\n").length;
  while (gutter.childElementCount > lines) gutter.lastElementChild.remove();
  while (gutter.childElementCount < lines) gutter.append(document.createElement("div"));
  gutter.scrollTop = area.scrollTop;
}

export function numberAll() {
  document.querySelectorAll(".editor textarea").forEach(number);
}

export function markLine(field, message) {
  const line = message.match(/\bline (\d+)/i)?.[1];
  const area = field.querySelector(".editor textarea");
  if (!line || !area) return;
  number(area);
  area.previousElementSibling.children[line - 1]?.classList.add("wrong");
}

for (const type of ["input", "scroll"]) {
  document.addEventListener(type, ({ target }) => target.matches?.(".editor textarea") && number(target), true);
}
for (const type of ["drawn", "filled"]) document.addEventListener(type, numberAll);
numberAll();
