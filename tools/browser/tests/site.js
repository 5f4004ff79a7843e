// What only the static site has: its offline copy, its database and its worker.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { Folder } from '../../../web/build/folder.js';
import { versioned } from '../../../web/build/version.js';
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

const versionIn = (folder) => readdirSync(folder).find((name) => name.startsWith('v-'));
const cachesOf = (page) => page.evaluate(() => caches.keys());

/** Waits until the only copy of the site is the host's version, and is whole. */
async function hasCopyOf(page, { url, folder }) {
  const { files } = JSON.parse(readFileSync(join(folder, 'dualchess-site.json'), 'utf8'));
  const wait = async ([name, count]) => {
    const isDone = async () => {
      const copies = (await caches.keys()).filter((key) => key.startsWith('dualchess'));
      const { active, installing, waiting } = (await navigator.serviceWorker.getRegistration()) ?? {};
      if (String(copies) !== name || active?.state !== 'activated' || installing || waiting) return false;
      return (await (await caches.open(name)).keys()).length === count;
    };
    while (!(await isDone())) await new Promise((resolve) => setTimeout(resolve, 50));
  };
  await page.evaluate(wait, [`dualchess ${url} ${versionIn(folder)}`, files.length - 1]);
}

/** Builds the site into the host's folder again, with another title. */
function deploy({ folder }, title) {
  const version = versionIn(SITE);
  const { files: built } = JSON.parse(readFileSync(join(SITE, 'dualchess-site.json'), 'utf8'));
  const names = built.map(({ name }) => name).filter((name) => name.startsWith(version));
  const files = new Map(names.map((name) => [name.slice(version.length + 1), readFileSync(join(SITE, name))]));
  const index = readFileSync(join(SITE, 'index.html'), 'utf8').replaceAll(`${version}/`, '');
  new Folder(folder).write(versioned(files.set('index.html', index.replace('Dual chess', title))));
}

async function hardReload(page) {
  const session = await page.context().newCDPSession(page);
  await Promise.all([page.waitForEvent('load'), session.send('Page.reload', { ignoreCache: true })]);
}

/** Waits until the version with this title shows a board. */
const runs = (page, title) =>
  page.waitForFunction(
    (wanted) => wanted.includes(document.title) && document.querySelector('.board.awake'),
    [title, `Your turn – ${title}`],
  );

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
  copyOf(host);
  const page = await open(host.url, WITH_COPY);
  await hasCopyOf(page, host);
  await page.evaluate(() => caches.open('another site’s').then(() => {}));
  deploy(host, 'New');
  await page.reload();
  await runs(page, 'Dual chess');
  await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 50));
  });
  await page.getByRole('link', { name: 'Learn', exact: true }).click();
  await page.locator('.learn .awake').waitFor();

  await page.goto(new URL(ELSEWHERE, host.url).href);
  while ((await cachesOf(page)).length > 2) await page.waitForTimeout(50);
  assert.deepEqual(await cachesOf(page), ['another site’s', `dualchess ${host.url} ${versionIn(host.folder)}`]);
  await host.close();
  await page.goto(host.url);
  await runs(page, 'New');
});

siteScenario('after a hard reload all is of the new version, and the old never runs again', async ({ open, serve }) => {
  const host = await serve();
  copyOf(host);
  const page = await open(host.url, WITH_COPY);
  await hasCopyOf(page, host);
  const otherTab = await open(host.url);
  await runs(otherTab, 'Dual chess');
  deploy(host, 'New');
  await hardReload(page);
  await runs(page, 'New');
  assert.ok(page.workers().every((worker) => worker.url().includes(versionIn(host.folder))));
  await runs(otherTab, 'New');
  await page.reload();
  await runs(page, 'New');
  await hasCopyOf(page, host);

  deploy(host, 'Dual chess');
  await hardReload(page);
  await runs(page, 'Dual chess');
  await runs(otherTab, 'Dual chess');
});

siteScenario('offline, an old copy leaves alone what a newer version has saved', async ({ open, serve, tolerate }) => {
  tolerate(/net::ERR_|fetching the script/);
  const host = await serve();
  const path = copyOf(host);
  const page = await open(host.url, WITH_COPY);
  await hasCopyOf(page, host);
  deploy(host, 'New');
  // The new version runs, but its copy cannot be completed.
  renameSync(path(`${versionIn(host.folder)}/learn/learn.js`), path('aside'));
  await hardReload(page);
  await runs(page, 'New');
  await host.close();
  await page.reload();
  await sees(page, 'A newer version of this page has been used here');
  assert.deepEqual(page.workers(), []);
  await host.start();
  await runs(page, 'New');
});

siteScenario('a stale file is never kept, and a copy that was cleared or damaged is refilled', async (tools) => {
  const host = await tools.serve();
  const name = `${versionIn(SITE)}/learn/learn.js`;
  const path = copyOf(host)(name);
  const sound = readFileSync(path);
  writeFileSync(path, 'throw new Error("stale");');
  const page = await tools.open(host.url, WITH_COPY);
  await page.evaluate(async () => {
    const pause = () => new Promise((resolve) => setTimeout(resolve, 50));
    while ((await caches.keys()).length === 0) await pause();
    while ((await navigator.serviceWorker.getRegistration())?.installing) await pause();
  });
  assert.equal(await page.evaluate(async (file) => Boolean(await caches.match(file)), name), false);
  writeFileSync(path, sound);
  await page.reload();
  await hasCopyOf(page, host);

  const [copy] = await cachesOf(page);
  await page.evaluate((key) => caches.delete(key), copy);
  await page.reload();
  await hasCopyOf(page, host);
  await page.evaluate(async ([key, file]) => (await caches.open(key)).put(file, new Response('{')), [copy, name]);
  assert.equal(await page.evaluate(async (file) => (await fetch(file)).text(), name), String(sound));
  await host.close();
  await page.reload();
  await page.getByRole('link', { name: 'Learn', exact: true }).click();
  await page.locator('.learn .awake').waitFor();
});

siteScenario('deleting an analysis again keeps what was deleted before', async ({ open, serve }) => {
  const { url } = await serve();
  const page = await open(new URL(ELSEWHERE, url).href);
  const texts = await page.evaluate(async (module) => {
    const { read, setDiscarded, write } = await import(module);
    for (const text of ['first', 'second', 'third']) {
      await write('analyses', 'a1', text);
      await setDiscarded('analyses', 'a1', true);
    }
    await setDiscarded('analyses', 'a1', false);
    return Promise.all([read('analyses.deleted', 'a1'), read('analyses.deleted', 'a1.2'), read('analyses', 'a1')]);
  }, `${url}${versionIn(SITE)}/engine/site/database.js`);
  assert.deepEqual(texts, ['first', 'second', 'third']);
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
  const [module, aside] = [path(`${versionIn(SITE)}/engine/dualchess.bin`), path('aside')];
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
