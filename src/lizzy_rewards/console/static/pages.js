// Goes to another page. One that is worked through by keyboard is changed in place, so that no key is lost.

export let isLeaving = false;

const underWay = new Set();

export function track(work) {
  const tracked = work.finally(() => underWay.delete(tracked));
  underWay.add(tracked);
  return tracked;
}

export async function settled() {
  while (underWay.size) await Promise.allSettled(underWay);
}

export async function go(address) {
  const url = new URL(address, location.href);
  const isSamePath = url.pathname === location.pathname;
  if (isSamePath && document.querySelector("main[data-in-place]") && (await swap(url))) return;
  isLeaving = true;
  if (!isSamePath || url.search !== location.search) return location.assign(url);
  history.replaceState(null, "", url); // Assigning a URL with a fragment would load nothing.
  location.reload();
}

async function swap(url) {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok || response.redirected) return false;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of ["main", "footer"]) document.querySelector(part)?.replaceWith(page.querySelector(part) ?? "");
  history.replaceState(null, "", url);
  if (!url.hash) scrollTo(0, 0);
  document.dispatchEvent(new Event("drawn"));
  return true;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("main[data-in-place] a[aria-keyshortcuts]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  track(go(link.href));
});

// A page that the back button restores is as it was when its form was sent.
addEventListener("pageshow", ({ persisted }) => persisted && isLeaving && location.reload());
