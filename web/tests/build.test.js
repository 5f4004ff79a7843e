/** @import { TestContext } from 'node:test' */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Folder } from '../build/folder.js';
import { ENTRANCES, versioned } from '../build/version.js';

const BUILD_SITE = fileURLToPath(new URL('../../tools/build-site', import.meta.url));
const MANIFEST = 'dualchess-site.json';
/** Lists one file, `old.js`, which holds `a`. */
const MANIFEST_V1 =
  '{"version":1,"files":[{"name":"old.js","sha256":"ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb"}]}';

/** @type {(t: TestContext, files?: Record<string, string>) => string} */
function folderWith(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'dualchess-'));
  t.after(() => rmSync(folder, { recursive: true }));
  Object.entries(files).forEach(([name, text]) => writeFileSync(join(folder, name), text));
  return folder;
}

/** @type {(folder: string, files: Record<string, string>) => void} */
const write = (folder, files) => new Folder(folder).write(new Map(Object.entries(files)));
/** @type {(folder: string, name: string) => string} */
const read = (folder, name) => readFileSync(join(folder, name), 'utf8');

/** @type {(cause: RegExp, ...parameters: string[]) => void} */
function isRefused(cause, ...parameters) {
  const { status, stderr } = spawnSync(BUILD_SITE, parameters, { encoding: 'utf8' });
  assert.equal(status, 1);
  assert.match(stderr, /^error: /);
  assert.match(stderr, cause);
}

test('a build replaces and removes what an earlier one wrote, and nothing else', (t) => {
  const folder = folderWith(t, { [MANIFEST]: MANIFEST_V1, 'old.js': 'a', CNAME: 'mine' });
  write(folder, { 'index.html': '1', 'edited.js': '1', 'v-1/lib/a.js': '1' });
  writeFileSync(join(folder, 'edited.js'), 'mine');
  assert.throws(() => write(folder, { 'index.html': '2', 'edited.js': '2' }), /edited.js is not as an earlier build/);
  assert.equal(read(folder, 'index.html'), '1');
  write(folder, { 'index.html': '2' });
  const names = readdirSync(folder).filter((name) => name !== MANIFEST);
  const left = Object.fromEntries(names.map((name) => [name, read(folder, name)]));
  assert.deepEqual(left, { CNAME: 'mine', 'edited.js': 'mine', 'index.html': '2' });
});

test('a build that was interrupted can be run again', (t) => {
  const folder = folderWith(t);
  write(folder, { 'a.js': '1', 'c.js': '1' });
  assert.throws(() => write(folder, { 'a.js': '2', b: '2', 'b/in-the-way.js': '2', 'c.js': '2' }));
  assert.deepEqual([read(folder, 'a.js'), read(folder, 'c.js')], ['2', '1']);
  write(folder, { 'a.js': '3', 'c.js': '3' });
  assert.equal(existsSync(join(folder, 'b')), false);
});

test('a stranger’s file, a link or a foreign manifest stops the build before it writes', (t) => {
  for (const [name, text, cause] of /** @type {const} */ ([
    ['index.html', 'mine', /index.html is not as an earlier build left it/],
    [MANIFEST, 'mine', /cannot read .*dualchess-site.json/],
    [MANIFEST, MANIFEST_V1.replace(':1,', ':2,'), /it has version 2, not 1/],
    [MANIFEST, MANIFEST_V1.replace('old', '../old'), /it does not list a site's files/],
  ])) {
    const folder = folderWith(t, { [name]: text });
    isRefused(cause, folder);
    assert.deepEqual([readdirSync(folder), read(folder, name)], [[name], text]);
  }
  const folder = folderWith(t, { file: 'mine' });
  symlinkSync('nowhere', join(folder, 'service-worker.js'));
  isRefused(/service-worker.js is not as an earlier build left it/, folder);
  isRefused(/file is not a folder/, join(folder, 'file'));
});

test('two versions share no path but the page and the service worker, which are written last', () => {
  const page = '<script src="main.js"></script><a href="#/play">';
  const site = (/** @type {string} */ style) =>
    versioned(new Map(Object.entries({ 'index.html': page, 'main.js': '', 'styles/all.css': style })));
  const [first, second] = [site('1'), site('2')];
  assert.deepEqual(first, site('1'));
  assert.deepEqual([...first.keys()].filter((name) => second.has(name)), ENTRANCES);
  const [script, , ...last] = first.keys();
  assert.deepEqual([first.get('index.html'), last], [page.replace('main.js', script), ENTRANCES]);
});

test('bad arguments are named', (t) => {
  const folder = folderWith(t);
  isRefused(/give one folder/);
  isRefused(/--nodes needs a whole number .* not '0'/, folder, '--nodes', '0');
  isRefused(/--engine/, folder, '--engine', 'x');
});
