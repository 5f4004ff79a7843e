// Keeps one version of the site for use offline. A file is kept or served only if it has its checksum, and one that
// is missing is fetched again.

/**
 * The build fills this in.
 * @type {{version: string, checksums: Record<string, string>}}
 */
const SITE = { version: '', checksums: {} };
const NAMES = Object.keys(SITE.checksums);
const INDEX = 'index.html';

/** @type {any} TypeScript cannot check a page's scripts and a service worker's together. */
const worker = self;
const SCOPE = worker.registration.scope;
// Other sites may share the origin, and with it the caches.
const PREFIX = `dualchess ${SCOPE} `;
const CACHE = PREFIX + SITE.version;

/**
 * A copy of the response, if it is the file of that name. The copy also hides a host's redirect from `index.html` to
 * its folder, since a browser refuses to navigate to such an answer.
 * @type {(name: string, response: Response | undefined) => Promise<Response | null>}
 */
async function verified(name, response) {
  const bytes = response?.ok && (await response.arrayBuffer().catch(() => null));
  if (!response || !bytes) return null;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  const checksum = [...digest].map((byte) => byte.toString(16).padStart(2, '0')).join('');
  const headers = { 'Content-Type': response.headers.get('Content-Type') ?? '' };
  return checksum === SITE.checksums[name] ? new Response(bytes, { headers }) : null;
}

/**
 * A file from the copy, or else from the host and into the copy.
 * @param {string} name
 */
async function obtain(name) {
  const cache = await caches.open(CACHE);
  const kept = await verified(name, await cache.match(name));
  if (kept) return kept;
  // The browser's own cache saves a second download, unless what it holds is stale.
  const fetched = (await verified(name, await fetch(name))) ?? (await verified(name, await fetch(name, { cache: 'reload' })));
  if (!fetched) throw new Error(`the host does not have ${name} of version ${SITE.version}`);
  // With no room to keep it, the file still serves this visit.
  await cache.put(name, fetched.clone()).catch(console.warn);
  return fetched;
}

const isComplete = async () => (await (await caches.open(CACHE)).keys()).length >= NAMES.length;

async function fill() {
  await Promise.all(NAMES.map(obtain));
  if (!(await isComplete())) throw new Error('the browser has no room for the offline copy');
}

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all([...outdated.map((name) => caches.delete(name)), worker.clients.claim()]);
}

/** @type {(request: Request, name: string) => Promise<Response>} */
async function answer(request, name) {
  // If the copy has gaps, the host may no longer have this version to fill them, so it says which page is current.
  if (name === INDEX && !(await isComplete())) return fetch(request, { cache: 'no-cache' }).catch(() => obtain(name));
  return obtain(name).catch(() => (name === INDEX ? fetch(request) : Response.error()));
}

worker.addEventListener('install', (/** @type {any} */ event) => event.waitUntil(fill()));
worker.addEventListener('activate', (/** @type {any} */ event) => event.waitUntil(takeOver()));
worker.addEventListener('fetch', (/** @type {any} */ event) => {
  const [address] = event.request.url.split(/[?#]/);
  const name = address.startsWith(SCOPE) && (address.slice(SCOPE.length) || INDEX);
  const isForTheHost = event.request.method !== 'GET' || event.request.cache === 'no-store';
  if (NAMES.includes(name) && !isForTheHost) event.respondWith(answer(event.request, name));
});
// Each page says which version it is. Once a page of this one runs, no older copy may be served again.
worker.addEventListener('message', (/** @type {any} */ event) => {
  if (event.data === SITE.version) event.waitUntil(Promise.all([worker.skipWaiting(), fill().catch(console.warn)]));
});
