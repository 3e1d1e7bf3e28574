// The published site comes first. The student's copy stands in when the network fails or drags.
const CACHE = `bayeskata-1 ${registration.scope}`;
const PATIENCE_MS = 4000;
const SULK_MS = 20_000; // so that a page waits once, and not again for each of its files

let slowUntil = 0;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const ours = url.href.startsWith(registration.scope) && !url.searchParams.has("version");
  if (ours && event.request.method === "GET") event.respondWith(answer(event.request, url));
});

async function answer(request, url) {
  const copy = await kept(url.origin + url.pathname);
  if (!copy) return fetch(request);
  if (Date.now() < slowUntil) return copy;
  try {
    const response = await fetch(request, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
    const whole = response.clone();
    await response.arrayBuffer();
    return whole.status < 500 ? whole : copy;
  } catch (error) {
    if (error.name !== "TypeError") slowUntil = Date.now() + SULK_MS;
    return copy;
  }
}

// A host may serve a page without its .html, and a folder's index under the folder's name.
async function kept(url) {
  const cache = await caches.open(CACHE);
  return (await cache.match(url)) ?? cache.match(url.endsWith("/") ? `${url}index.html` : `${url}.html`);
}
