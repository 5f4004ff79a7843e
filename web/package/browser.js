// The package in a browser.

import { Client } from './client.js';

export class Engine extends Client {
  constructor() {
    super((hear, end) => {
      const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module', name: 'dualchess-engine' });
      worker.addEventListener('message', ({ data }) => (data === null ? end() : hear(data)));
      worker.addEventListener('error', ({ message }) => end(new Error(message ?? 'the engine cannot be loaded')));
      return worker;
    });
  }
}
