// The package in Node.

import { Worker } from 'node:worker_threads';
import { Client } from './client.js';

export class Engine extends Client {
  constructor() {
    super((hear, end) => {
      // Some of the process's own flags, such as `--input-type`, are refused for a file.
      const worker = new Worker(new URL('./node-worker.js', import.meta.url), { execArgv: [] });
      return worker.on('message', hear).on('error', end).on('exit', () => end());
    });
  }
}
