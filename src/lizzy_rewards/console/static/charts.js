// Gives a chart's figures under the pointer. A click leads to a step's rollouts, and a drag zooms.

const SHORTEST_DRAG_PX = 6;
let drag = null;

const pointsOf = (chart) => JSON.parse(chart.dataset.points);

function nearest(chart, clientX) {
  const { left, width } = chart.querySelector(".surface").getBoundingClientRect();
  const x = (100 * (clientX - left)) / width;
  return pointsOf(chart).reduce((best, point) => (Math.abs(point.x - x) < Math.abs(best.x - x) ? point : best));
}

// Every chart shows the same step, so that their figures can be read together.
function showStep(step) {
  for (const chart of document.querySelectorAll(".chart")) {
    const point = pointsOf(chart).find((point) => point.step === (step ?? Number(chart.dataset.shown)));
    chart.classList.toggle("pointed", step !== null);
    chart.querySelector(".at").textContent = point.label;
    chart.querySelectorAll(".legend b").forEach((figure, index) => (figure.textContent = point.figures[index]));
    for (const end of ["x1", "x2"]) chart.querySelector(".cursor").setAttribute(end, `${point.x}%`);
  }
}

function select(chart, from, to) {
  const selection = chart.querySelector(".selection");
  selection.setAttribute("x", `${Math.min(from.x, to.x)}%`);
  selection.setAttribute("width", `${Math.abs(from.x - to.x)}%`);
}

document.addEventListener("pointermove", ({ target, clientX }) => {
  if (!target.matches(".surface")) return;
  const chart = target.closest(".chart");
  const point = nearest(chart, clientX);
  showStep(point.step);
  if (drag) select(chart, drag.from, point);
});

document.addEventListener("pointerout", ({ target }) => target.matches(".surface") && showStep(null));

document.addEventListener("pointerdown", ({ target, clientX, pointerId, button }) => {
  if (button || !target.matches("[data-rollouts] .surface")) return;
  target.setPointerCapture(pointerId);
  drag = { chart: target.closest(".chart"), from: nearest(target.closest(".chart"), clientX), clientX };
});

document.addEventListener("pointercancel", () => {
  if (drag) select(drag.chart, drag.from, drag.from);
  drag = null;
});

document.addEventListener("pointerup", ({ clientX }) => {
  if (!drag) return;
  const { chart, from } = drag;
  const isClick = Math.abs(clientX - drag.clientX) < SHORTEST_DRAG_PX;
  const to = nearest(chart, clientX);
  drag = null;
  select(chart, from, from);
  if (isClick) return location.assign(`${chart.dataset.rollouts}?step=${from.step}`);
  if (from.step === to.step) return;
  const url = new URL(location.href);
  url.hash = "";
  url.searchParams.set("min_step", Math.min(from.step, to.step));
  url.searchParams.set("max_step", Math.max(from.step, to.step));
  location.assign(url);
});
