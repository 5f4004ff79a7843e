// Measures the package's speed beside the native engine's, and how soon it obeys `stop`. It needs Linux, for the
// processes' times, and a release build in DUALCHESS.

/** @import { Asked } from './tests/speaker.js' */
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { ELSEWHERE, FileHost } from '../tools/browser/file-host.js';
import { BINARY, launch, newPage, spread } from '../tools/browser/harness.js';
import { nativeBench, nodesOf } from './tests/signature.js';
import { speaker } from './tests/speaker.js';

const PACKAGE = fileURLToPath(new URL('package', import.meta.url));
const LIMIT = 'nodes 50000';
const ROUNDS = 7;
const STOPS = 40;
const TICKS_PER_SECOND = 100;

/** @typedef {Asked & {seconds(): Promise<number>, terminate(): unknown}} Timed `seconds` is its processor time */

/** @type {(...command: [string, ...string[]]) => Timed} */
function inProcess(...command) {
  const engine = speaker(...command);
  const seconds = async () => {
    const [user, system] = readFileSync(`/proc/${engine.pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11);
    return (Number(user) + Number(system)) / TICKS_PER_SECOND;
  };
  return { ...engine, seconds };
}

/** @type {(browser: Awaited<ReturnType<typeof launch>>, url: string) => Promise<Timed>} */
async function inPage(browser, url) {
  const [{ page }, system] = await Promise.all([newPage(browser), browser.newBrowserCDPSession()]);
  await page.goto(new URL(ELSEWHERE, url).href);
  const engine = await page.evaluateHandle(async (path) => new (await import(path)).Engine(), `${url}browser.js`);
  return {
    ask: (...parameters) => engine.evaluate((it, given) => it.ask(...given), parameters),
    terminate: () => page.close(),
    async seconds() {
      const { processInfo } = await system.send('SystemInfo.getProcessInfo');
      return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === 'renderer' ? cpuTime : 0), 0);
    },
  };
}

/** @type {(engine: Timed, fens: string[]) => Promise<number>} */
async function speed(engine, fens) {
  const before = await engine.seconds();
  return (await nodesOf(engine, fens, LIMIT)) / ((await engine.seconds()) - before);
}

/** @type {(engine: Asked, fens: string[]) => Promise<number[]>} */
async function stopDelays(engine, fens) {
  const delays = [];
  for (let stop = 0; stop < STOPS; stop++) {
    await engine.ask(`position fen ${fens[stop % fens.length]}\ngo infinite\nisready`, 'readyok');
    await sleep(5 * stop);
    const sent = performance.now();
    await engine.ask('stop', 'bestmove');
    delays.push(performance.now() - sent);
  }
  return delays;
}

const { fens } = nativeBench();
const [browser, host] = await Promise.all([launch(), new FileHost(PACKAGE).start()]);
const native = inProcess(BINARY);
const ports = { Node: inProcess(process.execPath, `${PACKAGE}/cli.js`), Chromium: await inPage(browser, host.url) };
try {
  for (const [name, engine] of Object.entries(ports)) {
    const ratios = [];
    for (let round = 0; round <= ROUNDS; round++) {
      ratios.push((await speed(engine, fens)) / (await speed(native, fens)));
    }
    // The first round includes compiling the module.
    console.log(`${name}, nodes a second over native: ${spread(ratios.slice(1), 2)}, after ${ratios[0].toFixed(2)}`);
    console.log(`${name}, ms from stop to bestmove: ${spread(await stopDelays(engine, fens))}`);
  }
} finally {
  await Promise.all([native, ...Object.values(ports)].map((engine) => engine.terminate()));
  await Promise.all([browser.close(), host.close()]);
}
