// An engine's process, native or WebAssembly, for the tests and the benchmark.

import { execFileSync, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const BINARY = process.env.DUALCHESS ?? fileURLToPath(new URL('../../target/debug/dualchess', import.meta.url));
export const CLI = fileURLToPath(new URL('../package/cli.js', import.meta.url));

/** The FENs of `dualchess bench`. */
export const POSITIONS = readFileSync(new URL('../../positions/speed.txt', import.meta.url), 'utf8')
  .split('\n')
  .filter((line) => line && !line.startsWith('#'));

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

/**
 * The nodes of a search from an empty table.
 * @type {(engine: Asked, fen: string, limit: string) => Promise<number>}
 */
export async function nodesOf(engine, fen, limit) {
  const lines = await engine.ask(`ucinewgame\nposition fen ${fen}\ngo ${limit}`, 'bestmove');
  return Number(lines.flatMap((line) => /^info depth .* nodes (\d+)/.exec(line)?.[1] ?? []).at(-1));
}

/** @returns {{depth: number, nodes: number}} the depth of `dualchess bench`, and its signature */
export function nativeSignature() {
  const lines = execFileSync(BINARY, ['bench', '--json'], { encoding: 'utf8' }).trim().split('\n');
  const results = lines.map((line) => JSON.parse(line));
  return { depth: Math.max(...results.map(({ depth }) => depth ?? 0)), nodes: results.at(-1).nodes };
}
