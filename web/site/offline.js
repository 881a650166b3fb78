// The service worker, which keeps the site for use offline. scripts/site fills in its files, sums and version.
//
// The page and the solver are kept at the first visit, and a book or weights once a game has needed
// them. A new version takes over when the last tab of the old one is closed, so the two never mix.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const FILES = ["./", ..."@FILES@".split(" ")];
/** The SHA-256 of each book and of the weights. */
const SUMS = "@SUMS@".split(" ");
/** Other sites, and other copies of this one, may share the origin. */
const PREFIX = `forcewin ${scope.registration.scope} `;
const CACHE = `${PREFIX}@VERSION@`;
const DATA = `${scope.registration.scope}package/data/`;

scope.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

scope.addEventListener("activate", (event) => event.waitUntil(takeOver()));

scope.addEventListener("message", (event) => event.waitUntil(respond(new Request(event.data))));

scope.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function respond(request) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request, { ignoreSearch: true, ignoreVary: true });
  // A browser takes no redirected answer for a page, and some hosts redirect index.html.
  if (kept) return kept.redirected ? new Response(kept.body, kept) : kept;
  const response = await fetch(request).catch(() => new Response("Offline", { status: 504 }));
  if (!response.ok || !request.url.startsWith(DATA)) return response;
  // A hotel's login page has the status 200 too, and so may a host's page for a missing file.
  if (!SUMS.includes(await sumOf(response.clone()))) return new Response("Wrong", { status: 502 });
  await cache.put(request, response.clone()).catch(() => {});
  return response;
}

/**
 * @param {Response} response
 * @returns {Promise<string>}
 */
async function sumOf(response) {
  const sum = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.arrayBuffer()));
  return [...sum].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
