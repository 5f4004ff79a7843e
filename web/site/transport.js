// Takes the place of the page's `lib/transport.js`: the board runs in a worker, not on a server.

import { XzReadableStream } from 'xz-decompress';

const SITE = new URL('..', import.meta.url);
const RESTART_MS = 500;
const RELOAD_MS = 5000;
/** The offline copy waits so long, so as not to delay the first board. */
const COPY_DELAY_MS = 500;

/** @type {WebAssembly.Module | undefined} */
let module;

/** The file is unpacked, and its type is given, here: a plain host may neither compress it nor know its type. */
async function compile() {
  const { ok, url, status, body } = await fetch(new URL('engine/dualchess.bin', SITE));
  if (!ok || !body) throw new Error(`${url} has status ${status}`);
  const headers = { 'Content-Type': 'application/wasm' };
  return WebAssembly.compileStreaming(new Response(new XzReadableStream(body), { headers }));
}

/** Only a secure page can work offline. */
function keepForOffline() {
  navigator.serviceWorker?.register(new URL('service-worker.js', SITE)).catch(console.warn);
}

/** @type {typeof import('../../board/page/lib/transport.js').openChannel} */
export function openChannel(receive, lost) {
  const worker = new Worker(new URL('engine/site/board.js', SITE), { type: 'module' });
  let isOpen = true;
  /** @type {(words: string, retryMs: number) => void} */
  const fail = (words, retryMs) => {
    worker.terminate();
    if (isOpen) lost(words, retryMs);
    isOpen = false;
  };
  const cannotLoad = (/** @type {unknown} */ cause) => fail(`The engine cannot be loaded: ${cause}`, RELOAD_MS);
  worker.addEventListener('message', ({ data }) => receive(data));
  worker.addEventListener('message', () => setTimeout(keepForOffline, COPY_DELAY_MS), { once: true });
  worker.addEventListener('error', ({ message }) =>
    message ? fail('The engine has failed, and starts again. Your work is saved.', RESTART_MS) : cannotLoad('no worker'),
  );
  Promise.resolve(module ?? compile())
    .then((compiled) => worker.postMessage((module = compiled)))
    .catch(cannotLoad);
  return (text) => worker.postMessage(text);
}
