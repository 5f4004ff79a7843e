// Measures the time to the first board, the time from a click to its answer, and the page's size.

/** @import { Browser, Page } from 'playwright-core' */
import { readFileSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Server, analysis, launch, newPage } from './harness.js';

const LOADS = 15;
const CLICKS = 40;
const PAGE = fileURLToPath(new URL('../../src/gui/page', import.meta.url));
const WIDE = new URL('../../positions/wide.txt', import.meta.url);

/**
 * @param {string} name
 * @param {number[]} samples in milliseconds
 * @param {number} target
 */
function report(name, samples, target) {
  const sorted = samples.toSorted((a, b) => a - b).map((sample) => sample.toFixed(0));
  const spread = `${sorted[0]} to ${sorted.at(-1)} in ${sorted.length} runs`;
  console.log(`${name}: median ${sorted[sorted.length >> 1]} ms (${spread}); target ${target} ms`);
}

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
 */
async function firstBoard(browser, url) {
  const { page } = await newPage(browser);
  await page.addInitScript(defineWait);
  await page.goto(url);
  const time = await page.evaluate('firstBoard');
  await page.context().close();
  return time;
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

/** The position with the most moves under the standard rules. */
function widest() {
  const count = (/** @type {string} */ line) => Number(/; perft (\d+)/.exec(line)?.[1] ?? 0);
  const lines = readFileSync(WIDE, 'utf8')
    .split('\n')
    .filter((line) => !line.includes('variant'));
  const [line] = lines.sort((a, b) => count(b) - count(a));
  return { fen: line.split(';')[0], moves: count(line) };
}

const [browser, server] = await Promise.all([launch(), new Server().start()]);
try {
  const loads = [];
  for (let load = 0; load < LOADS; load++) loads.push(await firstBoard(browser, server.url));
  report('first board', loads, 300);

  const { page } = await newPage(browser);
  await page.addInitScript(defineWait);
  await page.goto(server.url);
  report('click, at the start', await clicks(page), 50);
  const { fen, moves } = widest();
  await page.goto(server.url + analysis(fen));
  await page.locator('.stage.analyse').waitFor();
  report(`click, among ${moves} moves and with the engine running`, await clicks(page), 50);

  const files = readdirSync(PAGE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const bytes = files.reduce((sum, file) => sum + readFileSync(`${file.parentPath}/${file.name}`).length, 0);
  console.log(`page: ${(bytes / 1000).toFixed(0)} KB in ${files.length} files, all modes, uncompressed; target 300 KB`);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
