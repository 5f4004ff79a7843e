// A file host that does the least: it compresses nothing, and knows only the types without which no page works.

/** @import { IncomingMessage, ServerResponse } from 'node:http' */
/** @import { AddressInfo } from 'node:net' */
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

/** Nothing may count on being at the root. */
const PREFIX = '/some/where/';
/** A page of the same origin that is no part of the site. */
export const ELSEWHERE = '/elsewhere.html';
const EMPTY_PAGE = '<!doctype html><link rel="icon" href="data:,">';

/** @type {Record<string, string>} */
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

export class FileHost {
  url = '';
  #server = createServer((request, response) => this.#answer(request, response));

  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder;
  }

  /** Starts, or starts again on the same port. */
  async start() {
    await once(this.#server.listen(this.url ? Number(new URL(this.url).port) : 0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${/** @type {AddressInfo} */ (this.#server.address()).port}${PREFIX}`;
    return this;
  }

  async close() {
    if (!this.#server.listening) return;
    this.#server.close().closeAllConnections();
    await once(this.#server, 'close');
  }

  /** @type {(request: IncomingMessage, response: ServerResponse) => Promise<void>} */
  async #answer(request, response) {
    const { pathname } = new URL(request.url ?? '', this.url);
    if (pathname === ELSEWHERE) return void response.writeHead(200, { 'Content-Type': 'text/html' }).end(EMPTY_PAGE);
    const name = pathname.slice(PREFIX.length) || 'index.html';
    const content = pathname.startsWith(PREFIX) && (await readFile(join(this.folder, name)).catch(() => null));
    if (!content) return void response.writeHead(404).end();
    response.writeHead(200, { 'Content-Type': TYPES[extname(name)] ?? 'application/octet-stream' }).end(content);
  }
}
