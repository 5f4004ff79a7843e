// An engine that only searches: it passes that on to ours, and dies on its second `go`.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { BINARY } from '../harness.js';

const real = spawn(BINARY, { stdio: ['pipe', 'inherit', 'inherit'] });
let searches = 0;
for await (const line of createInterface({ input: process.stdin })) {
  if (line === 'uci') console.log('id name <i>Fickle</i>\nuciok');
  else if (line.startsWith('go') && ++searches === 2) break;
  else if (/^(isready|ucinewgame|position|go|stop)/.test(line)) real.stdin.write(`${line}\n`);
}
real.kill();
process.exit(3);
