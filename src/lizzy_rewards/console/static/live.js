// Keeps a page up to date while its job or run goes on.

const EVERY_MS = 2000;
const PATIENCE_MS = 15000;
let updatedAt = new Date();
const state = document.querySelector("main").dataset.while;

async function refresh() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.status >= 500 || response.status === 429) throw new Error("The server is away.");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (page.querySelector("main")?.dataset.while !== state) return location.reload();
  for (const region of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(region.id);
    const isSelected = !getSelection().isCollapsed && region.contains(getSelection().anchorNode);
    if (!fresh || isSelected || region.querySelector(".pointed") || fresh.innerHTML === region.innerHTML) continue;
    const focused = region.contains(document.activeElement) && document.activeElement.getAttribute("href");
    region.replaceChildren(...fresh.childNodes);
    if (focused) region.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }
}

async function repeat() {
  const away = document.getElementById("away");
  try {
    if (!document.hidden) {
      await refresh();
      updatedAt = new Date();
      away.hidden = true;
    }
  } catch {
    away.textContent = `The server is not answering. This page is as it was at ${updatedAt.toLocaleTimeString()}, and keeps trying.`;
    away.hidden = false;
  }
  setTimeout(repeat, EVERY_MS);
}

if (state) setTimeout(repeat, EVERY_MS / 4);
