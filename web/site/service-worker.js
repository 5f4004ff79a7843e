// Keeps the whole site for use offline. A new version takes over once the last tab of the old one is closed, so a page
// never mixes the two.

/**
 * The build fills this in.
 * @type {{version: string, files: string[]}}
 */
const SITE = { version: '', files: [] };

/** @type {any} TypeScript cannot check a page's scripts and a service worker's together. */
const worker = self;
const SCOPE = worker.registration.scope;
// Other sites may share the origin, and with it the caches.
const PREFIX = `dualchess ${SCOPE} `;
const CACHE = PREFIX + SITE.version;

async function store() {
  const cache = await caches.open(CACHE);
  await cache.addAll(SITE.files.map((file) => new Request(file, { cache: 'no-cache' })));
}

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all([...outdated.map((name) => caches.delete(name)), worker.clients.claim()]);
}

/** @param {Request} request */
async function answer(request) {
  const [address] = request.url.split(/[?#]/);
  const kept = await caches.match(address === SCOPE ? 'index.html' : address, { cacheName: CACHE, ignoreVary: true });
  // Some hosts redirect `index.html` to its folder, and a browser refuses to navigate to such an answer.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

worker.addEventListener('install', (/** @type {any} */ event) => event.waitUntil(store()));
worker.addEventListener('activate', (/** @type {any} */ event) => event.waitUntil(takeOver()));
worker.addEventListener('fetch', (/** @type {any} */ event) => {
  if (event.request.method === 'GET') event.respondWith(answer(event.request));
});
