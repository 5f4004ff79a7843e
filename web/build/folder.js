// The folder that takes the site. A manifest there lists the checksum of each file that a build has written, and no
// other file is ever replaced or removed.

import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, rmdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const MANIFEST = 'dualchess-site.json';
const VERSION = 1;

/** @typedef {Map<string, string | Buffer>} Files by their paths in the site */
/** @typedef {{name: string, sha256: string}} Entry */

/** @param {string | Buffer} content */
export const checksum = (content) => createHash('sha256').update(content).digest('hex');

/** @param {string} path */
const find = (path) => lstatSync(path, { throwIfNoEntry: false });

export class Folder {
  #path;
  #earlier;

  /** @param {string} path */
  constructor(path) {
    if (find(path) && !statSync(path).isDirectory()) throw new Error(`${path} is not a folder`);
    this.#path = path;
    this.#earlier = readManifest(join(path, MANIFEST));
  }

  /** @param {string[]} names */
  checkRoom(names) {
    const taken = names.find((name) => find(join(this.#path, name)) && !this.#isOurs(name));
    if (!taken) return;
    throw new Error(`${join(this.#path, taken)} is not as an earlier build left it; move it, or give another folder`);
  }

  /** @param {Files} files */
  write(files) {
    this.checkRoom([...files.keys()]);
    const entries = [...files].map(([name, content]) => ({ name, sha256: checksum(content) }));
    // Both builds are listed meanwhile, so that one that is interrupted can be run again.
    this.#list([...this.#earlier, ...entries]);
    files.forEach((content, name) => this.#put(name, content));
    for (const { name } of this.#earlier) {
      if (!files.has(name) && this.#isOurs(name)) this.#remove(name);
    }
    this.#list(entries);
  }

  /**
   * Removes a file, and the folders that this leaves empty.
   * @param {string} name
   */
  #remove(name) {
    rmSync(join(this.#path, name));
    for (let folder = dirname(name); folder !== '.'; folder = dirname(folder)) {
      if (readdirSync(join(this.#path, folder)).length === 0) rmdirSync(join(this.#path, folder));
    }
  }

  /** @param {string} name */
  #isOurs(name) {
    const path = join(this.#path, name);
    const found = find(path)?.isFile() && checksum(readFileSync(path));
    return this.#earlier.some((entry) => entry.name === name && entry.sha256 === found);
  }

  /** @param {Entry[]} files */
  #list(files) {
    this.#put(MANIFEST, `${JSON.stringify({ version: VERSION, files })}\n`);
  }

  /** @type {(name: string, content: string | Buffer) => void} */
  #put(name, content) {
    const path = join(this.#path, name);
    const temporary = `${path}.${process.pid}.tmp`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(temporary, content, { flag: 'wx' });
    renameSync(temporary, path);
  }
}

/** @type {(path: string) => Entry[]} */
function readManifest(path) {
  const found = find(path);
  if (!found) return [];
  try {
    if (!found.isFile()) throw new Error('it is not a file');
    /** @type {{version: unknown, files: Entry[]}} */
    const { version, files } = JSON.parse(readFileSync(path, 'utf8'));
    if (version !== VERSION) throw new Error(`it has version ${version}, not ${VERSION}`);
    const isInside = (/** @type {Entry} */ { name }) => /^([\w-]+\/)*[\w-][\w.-]*$/.test(name);
    if (!Array.isArray(files) || !files.every(isInside)) throw new Error("it does not list a site's files");
    return files;
  } catch (error) {
    throw new Error(`cannot read ${path}: ${error instanceof Error ? error.message : error}`, { cause: error });
  }
}
