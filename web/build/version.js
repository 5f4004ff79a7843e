// Gives each version of the site a folder of its own, so that no cache on the way can mix two.

/** @import { Files } from './folder.js' */
import { readFileSync } from 'node:fs';
import { checksum } from './folder.js';

const INDEX = 'index.html';
const SERVICE_WORKER = 'service-worker.js';
/** The files whose paths never change. */
export const ENTRANCES = [INDEX, SERVICE_WORKER];

/** @type {(source: string, part: string, replacement: string) => string} */
export function replace(source, part, replacement) {
  if (!source.includes(part)) throw new Error(`a source file lacks '${part}'`);
  return source.replace(part, () => replacement);
}

/**
 * The site's files in the order in which to write them: each comes after all that it names.
 * @param {Files} files the page and all that it loads, side by side
 * @returns {Files}
 */
export function versioned(files) {
  const serviceWorker = readFileSync(new URL(`../site/${SERVICE_WORKER}`, import.meta.url), 'utf8');
  const contents = [...files].map(([name, content]) => name + checksum(content));
  const version = `v-${checksum(contents.sort().join() + serviceWorker).slice(0, 16)}`;

  /** @type {Files} */
  const site = new Map([...files].flatMap(([name, content]) => (name === INDEX ? [] : [[`${version}/${name}`, content]])));
  const link = (/** @type {string} */ name) => (files.has(name) ? `${version}/${name}` : name);
  site.set(INDEX, String(files.get(INDEX)).replace(/(?<= (?:href|src)=")[^"]+/g, link));

  const checksums = Object.fromEntries([...site].map(([name, content]) => [name, checksum(content)]));
  const filled = `SITE = ${JSON.stringify({ version, checksums })}`;
  return site.set(SERVICE_WORKER, replace(serviceWorker, "SITE = { version: '', checksums: {} }", filled));
}
