#!/usr/bin/env node
// The engine on standard input and output.

import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { Inbox } from './inbox.js';
import { run } from './runtime.js';

const inbox = new Inbox();
createInterface({ input: process.stdin })
  .on('line', (line) => inbox.push(line))
  .on('close', () => inbox.push(null));
// The client has gone.
process.stdout.on('error', () => process.exit());
const module = await WebAssembly.compile(await readFile(new URL('./dualchess.wasm', import.meta.url)));
await run(module, 'speak_protocol', inbox, (line) => process.stdout.write(`${line}\n`));
process.stdin.destroy();
