// Takes the place of the page's `lib/transport.js`: the board runs in a worker, not on a server.

import { XzReadableStream } from 'xz-decompress';
import { FILES, catchUp, isOutdated, keepForOffline } from './version.js';

const OUTDATED = 'A newer version of this page has been used here. It loads as soon as the network is back.';
const RESTART_MS = 500;
const RELOAD_MS = 5000;
/** The offline copy waits so long, so as not to delay the first board. */
const COPY_DELAY_MS = 500;

/** @type {WebAssembly.Module | undefined} */
let module;

/** The file is unpacked, and its type is given, here: a plain host may neither compress it nor know its type. */
async function compile() {
  const { ok, url, status, body } = await fetch(new URL('engine/dualchess.bin', FILES));
  if (!ok || !body) throw new Error(`${url} has status ${status}`);
  const headers = { 'Content-Type': 'application/wasm' };
  return WebAssembly.compileStreaming(new Response(new XzReadableStream(body), { headers }));
}

/** @type {typeof import('../../board/page/lib/transport.js').openChannel} */
export function openChannel(receive, lost) {
  if (isOutdated()) {
    catchUp().finally(() => (isOutdated() ? lost(OUTDATED, RELOAD_MS) : lost('', 0)));
    return () => {};
  }
  const worker = new Worker(new URL('engine/site/board.js', FILES), { type: 'module' });
  let isOpen = true;
  /** @type {(words: string, retryMs: number) => void} */
  const fail = (words, retryMs) => {
    worker.terminate();
    removeEventListener('storage', giveWay);
    if (isOpen) lost(words, retryMs);
    isOpen = false;
  };
  const giveWay = () => isOutdated() && fail('A newer version of this page is loading.', 0);
  addEventListener('storage', giveWay);
  const cannotLoad = (/** @type {unknown} */ cause) => fail(`The engine cannot be loaded: ${cause}`, RELOAD_MS);
  worker.addEventListener('message', ({ data }) => receive(data));
  const copyLater = () => setTimeout(() => keepForOffline().catch(console.warn), COPY_DELAY_MS);
  worker.addEventListener('message', copyLater, { once: true });
  worker.addEventListener('error', ({ message }) =>
    message ? fail('The engine has failed, and starts again. Your work is saved.', RESTART_MS) : cannotLoad('no worker'),
  );
  Promise.resolve(module ?? compile())
    .then((compiled) => worker.postMessage((module = compiled)))
    .catch(cannotLoad);
  return (text) => {
    // A tab that was frozen has missed the event.
    giveWay();
    worker.postMessage(text);
  };
}
