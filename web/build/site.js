// Puts the page, the module and its worker together.

/** @import { Files } from './folder.js' */
import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { replace, versioned } from './version.js';

const WEB = fileURLToPath(new URL('..', import.meta.url));
const PAGE = join(WEB, '../board/page');

const WORKER = 'engine/site/board.js';
const WORKER_IMPORTS = ['site/database.js', 'package/fiber.js', 'package/inbox.js', 'package/runtime.js'];
/** Every host serves this ending as it is. */
const MODULE = 'engine/dualchess.bin';
const UNPACKER = 'engine/site/xz.js';

/** The weights of the networks have two bytes each, and `lp` and `pb` tell the compressor so. */
const XZ = ['--stdout', '--threads=1', '--check=crc32', '--lzma2=preset=6,lc=2,lp=1,pb=1'];

/** What the server sends as headers, and the downloads that should not wait for a script. */
const HEAD = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'">
    <meta name="referrer" content="same-origin">
    <link rel="preload" href="${MODULE}" as="fetch" crossorigin>
    <link rel="modulepreload" href="${UNPACKER}">
    <link rel="modulepreload" href="lib/version.js">
    `;
const LOADING = '<p class="loading">Loading the engine…</p>';

const text = (/** @type {string[]} */ ...path) => readFileSync(join(...path), 'utf8');

/** @type {(program: string, ...parameters: string[]) => Buffer} */
function run(program, ...parameters) {
  const { error, status, stdout } = spawnSync(program, parameters, {
    stdio: ['ignore', 'pipe', 'inherit'],
    maxBuffer: Infinity,
  });
  if (error) throw new Error(`this needs the program ${program}: ${error.message}`);
  if (status !== 0) throw new Error(`'${program} ${parameters.join(' ')}' has failed`);
  return stdout;
}

/** All that needs no build. */
function sources() {
  const names = readdirSync(PAGE, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(PAGE, name)).isFile(),
  );
  /** @type {Files} */
  const files = new Map(names.sort().map((name) => [name.replaceAll(sep, '/'), readFileSync(join(PAGE, name))]));
  const styles = text(PAGE, 'styles/all.css').replace(/^@import "(.+)";$/gm, (_, name) => {
    files.delete(`styles/${name}`);
    return text(PAGE, 'styles', name);
  });
  const index = replace(text(PAGE, 'index.html'), '<title>', `${HEAD}<title>`);
  WORKER_IMPORTS.forEach((name) => files.set(`engine/${name}`, text(WEB, name)));
  return files
    .set('styles/all.css', styles + text(WEB, 'site/site.css'))
    .set('index.html', replace(index, '<main>', `<main>${LOADING}`))
    .set('lib/version.js', replace(text(WEB, 'site/version.js'), '../../board/page/lib/', './'))
    .set('lib/transport.js', replace(text(WEB, 'site/transport.js'), "'xz-decompress'", `'../${UNPACKER}'`));
}

/** The library as an ES module. It puts its exports on `this`. */
function unpacker() {
  run('bash', join(WEB, 'npm-install'), WEB);
  const library = text(WEB, 'node_modules/xz-decompress/dist/package/xz-decompress.js');
  return `const found = {};\n(function () {\n${library}\n}).call(found);
export const { XzReadableStream } = found['xz-decompress'];\n`;
}

/** @param {object} settings for `web/src/board.rs` */
export function assemble(settings) {
  run('xz', '--version');
  const files = sources().set(UNPACKER, unpacker());
  files.set(WORKER, replace(text(WEB, 'site/board.js'), 'SETTINGS = {}', `SETTINGS = ${JSON.stringify(settings)}`));
  run('bash', join(WEB, 'build-wasm'));
  files.set(MODULE, run('xz', ...XZ, join(WEB, 'package/dualchess.wasm')));
  return versioned(files);
}
