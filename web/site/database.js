// Games and analyses in IndexedDB, as `web/src/storage.rs` asks for them. All tabs share it.

/** @typedef {{shelf: string, id: string, text: string, saved: number}} Entry `saved` is in milliseconds since 1970 */

const VERSION = 1;
const STORE = 'texts';

/** @type {Promise<IDBDatabase> | null} */
let database = null;
/** @type {Map<string, () => void>} what releases each lock that is held */
const held = new Map();

// It opens while the module loads. Any error comes again with the first use.
open().catch(() => {});

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  if (!database) {
    const request = indexedDB.open('dualchess', VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: ['shelf', 'id'] });
    database = result(request);
    const opened = await database;
    // The user may clear the site's data, or a later version may want to upgrade it.
    opened.onclose = opened.onversionchange = () => {
      opened.close();
      database = null;
    };
  }
  return database;
}

const reading = async () => (await open()).transaction(STORE).objectStore(STORE);

/**
 * Resolves once all that `edit` has done is stored.
 * @template T
 * @param {(store: IDBObjectStore) => Promise<T>} edit
 */
async function change(edit) {
  const transaction = (await open()).transaction(STORE, 'readwrite');
  const stored = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return (await Promise.all([edit(transaction.objectStore(STORE)), stored]))[0];
}

/** @type {(store: IDBObjectStore, shelf: string, id: string) => Promise<Entry | undefined>} */
const entry = (store, shelf, id) => result(store.get([shelf, id]));

/** @type {(shelf: string, id: string) => Promise<string | undefined>} */
export const read = async (shelf, id) => (await entry(await reading(), shelf, id))?.text;

/** @type {(shelf: string, id: string, text: string) => Promise<void>} */
export const write = (shelf, id, text) =>
  change(async (store) => void store.put({ shelf, id, text, saved: Date.now() }));

/** @type {typeof write} */
export const writeUndated = (shelf, id, text) =>
  change(async (store) => void store.put({ shelf, id, saved: Date.now(), ...(await entry(store, shelf, id)), text }));

/** @type {(shelf: string, id: string, discarded: boolean) => Promise<boolean>} */
export const setDiscarded = (shelf, id, discarded) =>
  change(async (store) => {
    const bin = `${shelf}.deleted`;
    // In the bin, an id is followed by `.2` the second time that it is discarded, and so on.
    /** @type {Entry[]} */
    const earlier = await result(store.getAll(IDBKeyRange.bound([bin, id], [bin, `${id}.:`])));
    const timeOf = (/** @type {Entry} */ binned) => Number(binned.id.split('.')[1] ?? 1);
    const last = earlier.sort((a, b) => timeOf(a) - timeOf(b)).at(-1);
    const listed = await entry(store, shelf, id);
    const moved = discarded ? listed : last;
    if (!moved) return true;
    if (!discarded && listed) return false;
    const place = discarded ? { shelf: bin, id: last ? `${id}.${timeOf(last) + 1}` : id } : { shelf, id };
    store.put({ ...moved, ...place });
    store.delete([moved.shelf, moved.id]);
    return true;
  });

/** @param {string} shelf */
export async function newestFirst(shelf) {
  /** @type {Entry[]} An array sorts after every string. */
  const entries = await result((await reading()).getAll(IDBKeyRange.bound([shelf], [shelf, []])));
  return entries.sort((a, b) => b.saved - a.saved).map(({ saved, id }) => [Math.floor(saved / 1000), id]);
}

/**
 * Rejects on a page that is not secure, which has no locks.
 * @type {(shelf: string) => Promise<void>}
 */
export const lock = (shelf) =>
  new Promise((granted, refused) => {
    const hold = () =>
      new Promise((release) => {
        held.set(shelf, () => release(undefined));
        granted();
      });
    navigator.locks.request(`dualchess.${shelf}`, hold).catch(refused);
  });

/** @type {(shelf: string) => void} */
export const unlock = (shelf) => held.get(shelf)?.();
