// What `tools/build-site` runs.

import { parseArgs } from 'node:util';
import { Folder } from './folder.js';
import { assemble } from './site.js';
import { ENTRANCES } from './version.js';

const USAGE = `usage: tools/build-site DIR [--depth N] [--nodes N] [--movetime MS]

Makes the board as a static site in DIR, for any file host. The limits are those of 'dualchess gui'.`;

const LARGEST_LIMIT = 2 ** 32 - 1;

function readArguments() {
  const limit = /** @type {const} */ ({ type: 'string' });
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { depth: limit, nodes: limit, movetime: limit, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) return null;
  if (positionals.length !== 1 || !positionals[0]) throw new Error(`give one folder\n${USAGE}`);
  const limits = Object.entries(values).map(([name, value]) => {
    if (/^[1-9]\d*$/.test(String(value)) && Number(value) <= LARGEST_LIMIT) return [name, Number(value)];
    throw new Error(`--${name} needs a whole number from 1 to ${LARGEST_LIMIT}, not '${value}'`);
  });
  return { path: positionals[0], settings: Object.fromEntries(limits) };
}

function main() {
  const given = readArguments();
  if (!given) return console.log(USAGE);
  const folder = new Folder(given.path);
  // The build takes minutes, so a refusal comes first.
  folder.checkRoom(ENTRANCES);
  folder.write(assemble(given.settings));
  console.log(`The site is in ${given.path}. Any file host can serve it, such as 'python3 -m http.server' there.`);
}

try {
  main();
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
