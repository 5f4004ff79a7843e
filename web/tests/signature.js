// `dualchess bench`, and the same searches through the protocol.

/** @import { Asked } from './speaker.js' */
import { execFileSync } from 'node:child_process';
import { BINARY } from '../../tools/browser/harness.js';

/** @returns {{fens: string[], depth: number, nodes: number}} what the native `bench` searches, and its signature */
export function nativeBench() {
  const lines = execFileSync(BINARY, ['bench', '--json'], { encoding: 'utf8' }).trim().split('\n');
  const searches = lines.map((line) => JSON.parse(line));
  const { nodes } = searches.pop();
  return { fens: searches.map(({ fen }) => fen), depth: Math.max(...searches.map(({ depth }) => depth)), nodes };
}

/**
 * The nodes of a search of each position from an empty table.
 * @type {(engine: Asked, fens: string[], limit: string) => Promise<number>}
 */
export async function nodesOf(engine, fens, limit) {
  let nodes = 0;
  for (const fen of fens) {
    const lines = await engine.ask(`ucinewgame\nposition fen ${fen}\ngo ${limit}`, 'bestmove');
    nodes += Number(lines.flatMap((line) => /^info depth .* nodes (\d+)/.exec(line)?.[1] ?? []).at(-1));
  }
  return nodes;
}
