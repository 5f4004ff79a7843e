// The engine as a worker thread of Node.

/** @import { MessagePort } from 'node:worker_threads' */
import { readFile } from 'node:fs/promises';
import { parentPort } from 'node:worker_threads';
import { Inbox } from './inbox.js';
import { run } from './runtime.js';

const [inbox, port] = [new Inbox(), /** @type {MessagePort} */ (parentPort)];
port.on('message', (commands) => inbox.push(commands));
const module = await WebAssembly.compile(await readFile(new URL('./dualchess.wasm', import.meta.url)));
await run(module, 'speak_protocol', inbox, (line) => port.postMessage(line));
port.unref();
