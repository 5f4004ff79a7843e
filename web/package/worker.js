// The engine as a browser's module worker: commands in, and one line in each message out.

import { Inbox } from './inbox.js';
import { run } from './runtime.js';

const inbox = new Inbox();
addEventListener('message', ({ data }) => inbox.push(String(data)));

async function speak() {
  const response = await fetch(new URL('./dualchess.wasm', import.meta.url));
  if (!response.ok) throw new Error(`cannot load ${response.url}: status ${response.status}`);
  // Not as a stream, for which the host would have to name the file's type.
  await run(await WebAssembly.compile(await response.arrayBuffer()), 'speak_protocol', inbox, (line) => postMessage(line));
  // A worker has no event for its end. Only our own client asks for one, since a GUI expects nothing but lines.
  if (self.name === 'dualchess-engine') postMessage(null);
  close();
}

speak().catch(reportError);
