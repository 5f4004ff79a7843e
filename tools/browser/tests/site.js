// What only the static site has: its offline copy, its database and its worker.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { ELSEWHERE } from '../file-host.js';
import { SITE, button, shows, type } from '../harness.js';
import { hasPlies, movesOf, newGame, scenario, sees } from './suite.js';

const siteScenario = (name, run) => (SITE ? scenario(name, run) : test.skip(name));
const WITH_COPY = { serviceWorkers: 'allow' };
const isCopied = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
const sample = (name) => readFileSync(new URL(`../../../tests/server/${name}-v1.json`, import.meta.url), 'utf8');

/** Lets the host serve a copy of the site, for the test to change. */
function copyOf(host) {
  host.folder = mkdtempSync(join(tmpdir(), 'dualchess-'));
  after(() => rmSync(host.folder, { recursive: true }));
  cpSync(SITE, host.folder, { recursive: true });
  return (name) => join(host.folder, name);
}

/** Writes the database as version 1 lays it out, from a page of the site's origin that runs no script. */
async function fillDatabase(page, version, entries) {
  const fill = ([number, all]) =>
    new Promise((resolve) => {
      const request = indexedDB.open('dualchess', number);
      request.onupgradeneeded = () => {
        const store = request.result.createObjectStore('texts', { keyPath: ['shelf', 'id'] });
        all.forEach((entry) => store.put(entry));
      };
      request.onsuccess = () => resolve(request.result.close());
    });
  await page.evaluate(fill, [version, entries]);
}

siteScenario('after one visit every mode works without the host, and the game goes on', async ({ open, serve }) => {
  const host = await serve();
  const page = await open(host.url, WITH_COPY);
  await page.getByLabel('Coach').uncheck();
  await type(page, 'Rc3-c4');
  await hasPlies(page, 2);
  const moves = await movesOf(page);
  await isCopied(page);
  await host.close();

  await page.reload();
  await type(page, 'Ra1-b1');
  await hasPlies(page, 4);
  assert.deepEqual((await movesOf(page)).slice(0, 2), moves);
  for (const mode of ['Learn', 'Puzzles', 'Analyse']) {
    await page.getByRole('link', { name: mode, exact: true }).click();
    await page.locator(`.${mode.toLowerCase()} .awake`).waitFor();
  }
  await page.getByLabel('Engine', { exact: true }).check();
  await page.locator('.line').first().waitFor();
});

siteScenario('a new version takes over when the old one’s tabs are closed', async ({ open, serve }) => {
  const host = await serve();
  const path = copyOf(host);
  const edit = (name, old, text) => writeFileSync(path(name), readFileSync(path(name), 'utf8').replace(old, text));
  const page = await open(host.url, WITH_COPY);
  await isCopied(page);
  await page.evaluate(() => caches.open('another site’s').then(() => {}));
  edit('index.html', '<title>', '<title>New ');
  edit('service-worker.js', /"version":"\w+"/, '"version":"new"');
  await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing.addEventListener('statechange', resolve));
  });
  assert.match(await page.evaluate(async () => (await fetch('.')).text()), /<title>Dual/);

  await page.goto(new URL(ELSEWHERE, host.url).href);
  const names = () => page.evaluate(() => caches.keys());
  await page.evaluate(async () => {
    while ((await caches.keys()).length > 2) await new Promise((resolve) => setTimeout(resolve, 50));
  });
  assert.deepEqual(await names(), ['another site’s', `dualchess ${host.url} new`]);
  await host.close();
  await page.goto(host.url);
  await page.locator('.board.awake').waitFor();
  assert.equal(await page.title(), 'New Dual chess');
});

siteScenario('a database of version 1 opens whole', async ({ open, serve }) => {
  const { url } = await serve();
  const page = await open(new URL(ELSEWHERE, url).href);
  await fillDatabase(page, 1, [
    { shelf: 'games', id: 'a1', text: sample('game'), saved: 1_700_000_000_000 },
    { shelf: 'analyses', id: 'b2', text: sample('analysis'), saved: 1_700_000_000_000 },
    { shelf: 'analyses.deleted', id: 'c3', text: sample('analysis'), saved: 1_700_000_000_000 },
  ]);
  await page.goto(`${url}#/play/a1`);
  await sees(page, 'You lost: you resigned');
  assert.deepEqual(await movesOf(page), ['Rb2-b3', 'Ra5-a4']);
  await page.getByRole('link', { name: 'Analyse', exact: true }).click();
  await button(page, 'Library').click();
  await page.getByRole('link', { name: 'A lost tower' }).click();
  await sees(page, 'Or else');
});

siteScenario('with a database that it cannot open, a game is played and said to be unsaved', async (tools) => {
  const { url } = await tools.serve();
  const page = await tools.open(new URL(ELSEWHERE, url).href);
  await fillDatabase(page, 1000, []);
  await page.goto(url);
  await sees(page, 'The game cannot be saved');
  await page.getByLabel('Coach').uncheck();
  await type(page, 'Rc3-c4');
  await hasPlies(page, 2);
});

siteScenario('two tabs share a game, which outlasts a failure of the engine', async ({ open, serve, tolerate }) => {
  tolerate(/on purpose/);
  const first = await open((await serve()).url);
  await button(first, 'New game').click();
  await button(first, 'Friend here').waitFor();
  assert.equal(await button(first, 'Friend by link').count(), 0);
  await button(first, 'Close').click();
  await newGame(first, 'Friend here', 'Plain');
  await type(first, 'Rc3-c4');
  await hasPlies(first, 1);
  const second = await open(first.url());
  await type(second, 'Rb6-b5');
  await hasPlies(first, 2);

  const restarted = second.waitForEvent('worker');
  await second.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error('on purpose'))));
  await restarted;
  await type(second, 'Ra1-b1');
  await hasPlies(second, 3);
  await hasPlies(first, 3);
});

siteScenario('an engine that is missing or cut short is named, and tried again', async ({ open, serve, tolerate }) => {
  tolerate(/404/);
  const host = await serve();
  const path = copyOf(host);
  const [module, aside] = [path('engine/dualchess.bin'), path('aside')];
  renameSync(module, aside);
  const page = await open(host.url);
  await sees(page, /The engine cannot be loaded.*dualchess.bin has status 404/);
  writeFileSync(module, readFileSync(aside).subarray(0, 50_000));
  await page.reload();
  await sees(page, /The engine cannot be loaded(?!.*404)/);
  renameSync(aside, module);
  await shows(page, '1a1a1a1a/');
  assert.equal(await page.locator('.offline').isVisible(), false);
});
