// Keeps one whole version of the site. A new one is fetched in the background, and takes over when the last tab of
// the old one has closed, so a page never meets files of two versions.

declare const self: ServiceWorkerGlobalScope;
/** Set by the build: each file's name, with its hash. */
declare const SITE: { version: string; files: Record<string, string> };

const { scope } = self.registration;
// Other sites may share the origin, and with it the caches.
const PREFIX = `pawprint ${scope} `;
const CACHE = PREFIX + SITE.version;

// The hashes make this fail, to be tried on a later visit, while a host is half way through an update.
async function install(): Promise<void> {
  const requests = Object.entries(SITE.files).map(
    ([name, integrity]) => new Request(name, { integrity, cache: "no-cache" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(name: string, request: Request): Promise<Response> {
  return (await caches.match(name, { cacheName: CACHE })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (event.request.method !== "GET" || !address.startsWith(scope)) return;
  const name = address.slice(scope.length) || "index.html";
  if (Object.hasOwn(SITE.files, name)) event.respondWith(answer(name, event.request));
});

export {};
