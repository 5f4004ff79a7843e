// A proxy on loopback in front of a board, with TLS or without, whose line can be cut.

/** @import { AddressInfo, Socket } from 'node:net' */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import tls from 'node:tls';

/**
 * A new key and its certificate, in one text.
 * @param {string} name
 */
function selfSigned(name) {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -keyout -'.split(' ');
  return execFileSync('openssl', [...request, '-subj', `/CN=${name}`], { stdio: 'pipe' });
}

export class ReverseProxy {
  /** @type {Set<Socket>} */
  #sockets = new Set();
  #isCut = false;

  /**
   * @param {string} board its address
   * @param {string} [name] under which to serve it with TLS; browsers find any that ends in `.localhost`
   */
  constructor(board, name) {
    this.board = new URL(board);
    this.name = name;
    const pem = name && selfSigned(name);
    const relay = (/** @type {Socket} */ socket) => this.#relay(socket);
    this.listener = pem ? tls.createServer({ key: pem, cert: pem }, relay) : net.createServer(relay);
  }

  async start() {
    await once(this.listener.listen(0, '127.0.0.1'), 'listening');
    return this;
  }

  /** @param {string} address on the board, for which this gives the one through the proxy */
  through(address) {
    const { port } = /** @type {AddressInfo} */ (this.listener.address());
    const { pathname, search, hash } = new URL(address);
    return `${this.name ? `https://${this.name}` : 'http://127.0.0.1'}:${port}${pathname}${search}${hash}`;
  }

  /** Nothing passes any more, and neither end is told, as when a phone loses its signal. */
  cut() {
    this.#isCut = true;
    for (const socket of this.#sockets) socket.unpipe();
  }

  /** Both ends learn that their connections are gone. */
  hangUp() {
    for (const socket of this.#sockets) socket.destroy();
  }

  mend() {
    this.#isCut = false;
  }

  close() {
    this.hangUp();
    this.listener.close();
  }

  /** @param {Socket} browser */
  #relay(browser) {
    if (this.#isCut) return void browser.destroy();
    const board = net.connect(Number(this.board.port), this.board.hostname);
    for (const [from, to] of [
      [browser, board],
      [board, browser],
    ]) {
      this.#sockets.add(from);
      from.on('error', () => to.destroy()).on('close', () => this.#sockets.delete(from));
      from.pipe(to);
    }
  }
}
