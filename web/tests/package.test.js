// The package as its user gets it: packed, and installed in an empty project.

/** @import { TestContext } from 'node:test' */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { ELSEWHERE, FileHost } from '../../tools/browser/file-host.js';
import { BINARY, PATIENCE_MS, launch, newPage } from '../../tools/browser/harness.js';
import { nativeBench, nodesOf } from './signature.js';
import { speaker } from './speaker.js';

const inRepository = (/** @type {string} */ path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const project = mkdtempSync(join(tmpdir(), 'dualchess-'));
const installed = join(project, 'node_modules/dualchess');
after(() => rmSync(project, { recursive: true }));

/** @type {(program: string, parameters: string[], input?: string) => string} */
const run = (program, parameters, input = '') =>
  execFileSync(program, parameters, { cwd: project, encoding: 'utf8', input });
/** @type {(name: string, text: string) => void} */
const put = (name, text) => writeFileSync(join(project, name), text);

put('package.json', '{"type": "module"}');
put('index.js', "export * from 'dualchess';");
run('npm', ['pack', '--silent', inRepository('web/package')]);
const packs = readdirSync(project).filter((name) => name.endsWith('.tgz'));
run('npm', ['install', '--silent', '--offline', '--no-audit', ...packs]);
/** @type {typeof import('../package/index.js')} */
const { Engine } = await import(pathToFileURL(join(project, 'index.js')).href);
const manifest = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
const bench = nativeBench();
const example = /```js\n([^]*?)```/.exec(readFileSync(join(installed, 'README.md'), 'utf8'))?.[1];
put('example.js', `${example}`);

/** @type {(name: string, body: (engine: InstanceType<Engine>, t: TestContext) => Promise<void>) => void} */
const withEngine = (name, body) =>
  void test(name, { timeout: 3 * PATIENCE_MS }, (t) => {
    const engine = new Engine();
    t.after(() => engine.terminate());
    return body(engine, t);
  });

withEngine('it has the signature of the native bench', async (engine) => {
  assert.equal(await nodesOf(engine, bench.fens, `depth ${bench.depth}`), bench.nodes);
});

withEngine('it answers as the native engine does, in every built-in variant', async (engine, t) => {
  const native = speaker(BINARY);
  t.after(() => native.terminate());
  // How often these come depends on the clock.
  const untimed = (/** @type {string[]} */ lines) => lines.filter((line) => !line.startsWith('info depth'));
  /** @type {(commands: string, last: string) => Promise<string[]>} */
  const same = async (commands, last) => {
    const [ours, theirs] = await Promise.all([engine.ask(commands, last), native.ask(commands, last)]);
    assert.deepEqual(untimed(ours), untimed(theirs), commands);
    return ours;
  };
  const hello = (await same('uci', 'uciok')).join('\n');
  assert.ok(hello.startsWith(`id name dualchess ${manifest.version}\n`));
  const variants = /UCI_Variant .*? var (.*)/.exec(hello)?.[1].split(' var ') ?? [];
  assert.ok(variants.length > 1);
  for (const variant of variants) {
    const searched = await same(`setoption name UCI_Variant value ${variant}\nposition startpos\ngo depth 5`, 'best');
    await same(`position startpos moves ${searched.at(-1)?.split(' ')[1]}\ngo perft 2`, 'nodes');
    for (const question of ['eval', 'moves', 'ratings', 'worth', 'book']) await same(question, question);
  }
  await same(`setoption name UCI_Variant value standard\nposition fen ${bench.fens[1]}\nplan`, 'plan');
  await same('dangers', 'dangers');
  await same('position fen é\nisready', 'readyok');
});

withEngine('it hears commands during a search', async (engine) => {
  let moves = 0;
  engine.addEventListener('message', ({ data }) => (moves += Number(data.startsWith('bestmove'))));
  await engine.ask('go infinite', 'info depth 5');
  await engine.ask('isready', 'readyok');
  await engine.ask('plan', 'plan ');
  assert.equal(moves, 0);
  assert.match((await engine.ask('stop', 'bestmove')).at(-1) ?? '', /^bestmove [RGBTSN]/);

  await engine.ask('go ponder depth 2', 'info depth 2');
  await engine.ask('isready', 'readyok');
  assert.equal(moves, 1);
  await engine.ask('ponderhit', 'bestmove');
  assert.match((await engine.ask('go perft 12\nstop', 'nodes')).at(-1) ?? '', /stopped/);
  await engine.ask('go movetime 50', 'bestmove');
});

withEngine('requests that overlap get the answers that they would get one by one', async (engine) => {
  const [white, black] = ['ucinewgame\nposition startpos\n', 'ucinewgame\r\nposition startpos moves Rc3-c4\r\n'];
  const requests = [
    [`${white}go depth 5`, 'bestmove'],
    [`${black}GO depth 3`, 'bestmove'],
    [`${white}moves`, 'moves'],
    [`${black}go perft 2`, 'nodes'],
    [`${black}moves`, 'moves'],
    [`${white}go perft 1`, 'nodes'],
    [`${white}query p1turn`, 'response'],
    [`${black}query p1turn`, 'response'],
    ['uci', 'uciok'],
    ['uci', 'uciok'],
    ['isready', 'readyok'],
    [`${white}go depth 1`, 'bestmove'],
  ];
  // How often a search reports, and what it says of its speed, depends on the clock.
  const untimed = (/** @type {string[]} */ lines) => [...new Set(lines.map((line) => line.replace(/ seldepth .*/, '')))];
  const alone = [];
  for (const [commands, last] of requests) alone.push(untimed(await engine.ask(commands, last)));
  const together = await Promise.all(requests.map(([commands, last]) => engine.ask(commands, last)));
  assert.deepEqual(together.map(untimed), alone);
  assert.notEqual(alone[0].at(-1), alone[1].at(-1));
});

withEngine('a request does not get the answer to a search that nobody waits for', async (engine) => {
  const win = () => engine.ask('position fen 8/2dd4/8/8/8/8/8/1BF5 w\ngo depth 2', 'bestmove');
  engine.postMessage('position startpos\ngo depth 4');
  assert.match((await win()).at(-1) ?? '', /^bestmove G/);
  await engine.ask('position startpos\ngo infinite', 'info depth 2');
  assert.match((await win()).at(-1) ?? '', /^bestmove G/);
  const refused = await Promise.all([engine.ask('position fen 8\ngo depth 1', 'bestmove'), win()]);
  assert.deepEqual(
    refused.map((lines) => lines.at(-1)?.slice(0, 10)),
    ['bestmove (', 'bestmove G'],
  );
});

withEngine('stop shares the answer of its search, and errors are handed out in turn', async (engine) => {
  const [started, stopped] = await Promise.all([engine.ask('go infinite', 'bestmove'), engine.ask('stop', 'bestmove')]);
  assert.deepEqual(stopped, started);
  const errors = await Promise.all(['first', 'second'].map((word) => engine.ask(word, 'info string error')));
  assert.deepEqual(
    errors.map((lines) => lines.map((line) => /'(\w+)'/.exec(line)?.[1])),
    [['first'], ['second']],
  );
});

withEngine('it refuses what it cannot do, and goes on', async (engine) => {
  const complaint = async (/** @type {string} */ commands) => (await engine.ask(commands, 'info string')).at(-1) ?? '';
  assert.match(await complaint('setoption name EvalFile value net.dcn'), /this system has no files/);
  assert.match(await complaint('setoption name Hash value 8192\nisready'), /no memory for 8192 MiB/);
  assert.match(await complaint('\ud800'), /error/);
  // @ts-expect-error A script without types can do this.
  assert.throws(() => engine.postMessage(7), /a command is a string/);
  await engine.ask('go depth 2', 'bestmove');
});

withEngine('quit ends it, and what still waits for it', async (engine) => {
  const closed = once(engine, 'close');
  await assert.rejects(engine.ask('go infinite\nquit', 'never'), /the engine has ended/);
  await closed;
  assert.throws(() => engine.postMessage('uci'), /the engine has ended/);
});

test('its program finishes a search after the input has ended', () => {
  assert.match(run(join(project, 'node_modules/.bin/dualchess-wasm'), [], 'go depth 6\n'), /depth 6[^]*\nbestmove /);
});

test('the example of its README runs, and has the right types', () => {
  assert.match(run(process.execPath, ['example.js']), /^bestmove /m);
  put('example.ts', `${example}\n// @ts-expect-error\nnew Engine().addEventListener('message', ({ data }) => data * 2);`);
  const strictly = ['--noEmit', '--strict', '--skipDefaultLibCheck', '--module', 'nodenext', '--target', 'es2022'];
  run(inRepository('tools/browser/node_modules/.bin/tsc'), [...strictly, 'example.ts']);
});

for (const version of ['vite6', 'vite7']) {
  test(`the example of its README runs under the development server of ${version}`, async (t) => {
    put('index.html', '<link rel="icon" href="data:,"><script type="module" src="example.js"></script>');
    const entry = inRepository(`tools/browser/node_modules/${version}/dist/node/index.js`);
    const { createServer } = await import(pathToFileURL(entry).href);
    const cacheDir = join(project, 'node_modules', `.${version}`);
    const server = await createServer({ root: project, cacheDir, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
    const [browser] = await Promise.all([launch(), server.listen()]);
    t.after(() => Promise.all([browser.close(), server.close()]));
    const { page, errors } = await newPage(browser);
    const moved = page.waitForEvent('console', (message) => /^bestmove [RGBTSN]/.test(message.text()));
    const failed = page.waitForEvent('pageerror').then((error) => Promise.reject(error));
    await Promise.all([page.goto(server.resolvedUrls.local[0]), Promise.race([moved, failed])]);
    assert.deepEqual(errors, []);
  });
}

test('in a browser it has the same signature, stops, and serves as a plain worker', async (t) => {
  const [browser, host] = await Promise.all([launch(), new FileHost(project).start()]);
  t.after(() => Promise.all([browser.close(), host.close()]));
  const { page, errors } = await newPage(browser);
  await page.goto(new URL(ELSEWHERE, host.url).href);
  const folder = `${host.url}node_modules/dualchess/`;
  const engine = await page.evaluateHandle(
    async (path) => new (await import(path)).Engine(),
    folder + manifest.exports['.'].default,
  );
  /** @type {(commands: string, last: string) => Promise<string[]>} */
  const ask = (...parameters) => engine.evaluate((it, given) => it.ask(...given), parameters);
  assert.equal(await nodesOf({ ask }, bench.fens, `depth ${bench.depth}`), bench.nodes);
  await ask('go infinite', 'info depth 5');
  await ask('stop', 'bestmove');
  await assert.rejects(ask('quit', 'never'), /the engine has ended/);

  const greeting = await page.evaluate((path) => {
    const worker = new Worker(path, { type: 'module' });
    worker.postMessage('ugi');
    return new Promise((resolve) => worker.addEventListener('message', ({ data }) => resolve(data)));
  }, `${folder}worker.js`);
  assert.match(greeting, /^id name dualchess/);
  assert.deepEqual(errors, []);
});
