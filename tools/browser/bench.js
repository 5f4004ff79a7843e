// Measures the time to the first board, the time from a click or a new position to its answer, and the page's size.

/** @import { Browser, Page } from 'playwright-core' */
import { readFileSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { SITE, analysis, launch, newPage, shows, spread, startBoard } from './harness.js';

const LOADS = 15;
const CLICKS = 40;
const STEPS = 40;
/** 25 Mbit/s, in bytes, and 20 ms there and back. */
const BROADBAND = { offline: false, latency: 20, downloadThroughput: 25e6 / 8, uploadThroughput: -1 };
const PAGE = fileURLToPath(new URL('../../board/page', import.meta.url));
const WIDE = new URL('../../positions/wide.txt', import.meta.url);

/** @type {(name: string, milliseconds: number[]) => void} */
const report = (name, milliseconds) => console.log(`${name}, in ms: ${spread(milliseconds)}`);

/** Runs in the page: resolves to the time just after the first frame in which the selector matches. */
function defineWait() {
  /** @param {string} selector */
  const painted = (selector) =>
    new Promise((resolve) => {
      const look = () =>
        document.querySelector(selector) ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
      requestAnimationFrame(look);
    });
  Object.assign(globalThis, { painted, firstBoard: painted('.piece') });
}

/**
 * From the start of navigation, in a new profile with an empty cache.
 * @param {Browser} browser
 * @param {string} url
 * @param {typeof BROADBAND} [network]
 */
async function firstBoards(browser, url, network) {
  const samples = [];
  for (let load = 0; load < LOADS; load++) {
    const { page } = await newPage(browser);
    if (network) await (await page.context().newCDPSession(page)).send('Network.emulateNetworkConditions', network);
    await page.addInitScript(defineWait);
    await page.goto(url);
    samples.push(await page.evaluate('firstBoard'));
    await page.context().close();
  }
  return samples;
}

/**
 * From the click on a tower until its marks are painted, which includes asking the server.
 * @param {Page} page
 */
async function clicks(page) {
  await page.locator('.liftable').first().waitFor();
  const [samples, towers] = [/** @type {number[]} */ ([]), await page.locator('.liftable').all()];
  for (let click = 0; click < CLICKS; click++) {
    await page.evaluate(`addEventListener('click', ({ timeStamp }) => {
      globalThis.answered = painted('.layer-marks .mark:not(.op-N)').then((time) => time - timeStamp);
    }, { once: true })`);
    await towers[click % towers.length].click();
    samples.push(await page.evaluate('answered'));
    await page.keyboard.press('Escape');
  }
  return samples;
}

/**
 * From a step to another position, while the engine analyses, until the first line for it is painted.
 * @param {Page} page
 */
async function steps(page) {
  const samples = [];
  await page.locator('.line').first().waitFor();
  for (let step = 0; step < STEPS; step++) {
    await page.waitForTimeout(5 * step);
    // The page's own listener has cleared the old lines by the next frame.
    await page.evaluate(`addEventListener('keydown', ({ timeStamp }) => {
      globalThis.answered = painted('.line').then((time) => time - timeStamp);
    }, { once: true })`);
    await page.keyboard.press(step % 8 < 4 ? 'ArrowLeft' : 'ArrowRight');
    samples.push(await page.evaluate('answered'));
  }
  return samples;
}

/** @param {string} folder */
function reportSize(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const files = entries.map(({ parentPath, name }) => readFileSync(`${parentPath}/${name}`));
  const kilobytes = (/** @type {Buffer[]} */ all) => `${(Buffer.concat(all).length / 1000).toFixed(0)} KB`;
  console.log(`all ${files.length} files: ${kilobytes(files)}; with gzip ${kilobytes(files.map((it) => gzipSync(it)))}`);
}

/** The position with the most moves under the standard rules. */
function widest() {
  const count = (/** @type {string} */ line) => Number(/; perft (\d+)/.exec(line)?.[1] ?? 0);
  const lines = readFileSync(WIDE, 'utf8')
    .split('\n')
    .filter((line) => !line.includes('variant'));
  const [line] = lines.sort((a, b) => count(b) - count(a));
  return { fen: line.split(';')[0], moves: count(line) };
}

const [browser, server] = await Promise.all([launch(), startBoard()]);
try {
  report('first board', await firstBoards(browser, server.url));
  if (SITE) report('first board at 25 Mbit/s', await firstBoards(browser, server.url, BROADBAND));

  const { page } = await newPage(browser);
  await page.addInitScript(defineWait);
  await page.goto(server.url);
  report('click, at the start', await clicks(page));
  const { fen, moves } = widest();
  await page.goto(server.url + analysis(fen));
  await page.locator('.stage.analyse').waitFor();
  report(`click, among ${moves} moves and with the engine running`, await clicks(page));
  await page.goto(server.url + analysis('startpos moves Rc3-c4 Rb6-b5 Ra1-b1 Rh8-g8'));
  await shows(page, '1a1a1aa1/');
  report('new position during analysis', await steps(page));
  reportSize(SITE ?? PAGE);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
