// Runs the WebAssembly module, and gives it what `web/src/imports.rs` declares.

/** @import { Exports } from './fiber.js' */
/** @import { Inbox } from './inbox.js' */
import { Fiber } from './fiber.js';

/** @typedef {Record<string, (...parameters: any[]) => unknown>} Services functions that the module calls by name */

/**
 * Resolves when the program has ended, and rejects if it fails.
 * @param {WebAssembly.Module} module
 * @param {'speak_protocol' | 'serve_board'} program
 * @param {Inbox} inbox
 * @param {(message: string) => void} send
 * @param {Services} [services]
 */
export async function run(module, program, inbox, send, services = {}) {
  /** @type {Services} */
  const all = {
    receive: (patience) => inbox.take(patience),
    random: (length) => [...crypto.getRandomValues(new Uint8Array(length))],
    ...services,
  };
  const streams = [send, console.warn, fail];
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  /** @type {(at: number, length: number) => Uint8Array} */
  const bytes = (at, length) => new Uint8Array(exports.memory.buffer, at >>> 0, length);
  /** @type {Map<number, Fiber>} */
  const paused = new Map();
  /** @type {Fiber[]} fibers that have ended, whose stacks can be used again */
  const spare = [];
  /** @type {Fiber | undefined} */
  let running;
  let [request, answer] = ['', new Uint8Array()];

  /** @type {Record<string, (...parameters: number[]) => unknown>} */
  const host = {
    now: () => performance.now(),
    time_of_day: () => Date.now(),
    write: (stream, at, length) => streams[stream](decoder.decode(bytes(at, length))),
    resume(id) {
      const fiber = (running = paused.get(id) ?? spare.pop() ?? new Fiber(exports, exports.run_fiber));
      const hasEnded = fiber.resume();
      running = undefined;
      paused.delete(id);
      if (hasEnded) spare.push(fiber);
      else paused.set(id, fiber);
      return hasEnded;
    },
    pause: () => (running ?? fail('paused outside a fiber')).pause(),
    call(at, length) {
      if (running) fail('called its host from a fiber');
      if (main.pause()) request = decoder.decode(bytes(at, length));
      return answer.length;
    },
    copy_answer: (to) => bytes(to, answer.length).set(answer),
  };
  const exports = /** @type {Exports} */ ((await WebAssembly.instantiate(module, { host })).exports);
  const main = new Fiber(exports, exports[program]);
  while (!main.resume()) answer = encoder.encode(JSON.stringify(await serve(all, request)));
}

/**
 * The answer to a call, as Rust's `Result`.
 * @param {Services} services
 * @param {string} request
 */
async function serve(services, request) {
  const [name, ...parameters] = JSON.parse(request);
  try {
    return { Ok: (await services[name](...parameters)) ?? null };
  } catch (error) {
    return { Err: String(error) };
  }
}

/** @type {(message: string) => never} */
function fail(message) {
  throw new Error(`dualchess has ${message}`);
}
