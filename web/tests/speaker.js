// An engine's process, native or WebAssembly, for the tests and the benchmark.

import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

/** @typedef {{ask(commands: string, last: string): Promise<string[]>}} Asked */

/** @type {(command: string, ...rest: string[]) => Asked & {pid?: number, terminate(): void}} */
export function speaker(command, ...rest) {
  const child = spawn(command, rest, { stdio: ['pipe', 'pipe', 'inherit'] });
  const output = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    pid: child.pid,
    terminate: () => void child.stdin.end('quit\n'),
    async ask(commands, last) {
      child.stdin.write(`${commands}\n`);
      const lines = [];
      while (!lines.at(-1)?.startsWith(last)) {
        const { value, done } = await output.next();
        if (done) throw new Error(`${command} has ended before '${last}'`);
        lines.push(value);
      }
      return lines;
    },
  };
}
