// Reads and writes the text of positions, moves and scores. It judges nothing: the server has the rules.

/** @import { Ply, Score, Side, Tower } from './types.js' */

/** @typedef {{files: number, ranks: number, towers: Map<string, Tower>, turn: Side, number: number}} Diagram */

const FILES = 'abcdefgh';
const MASSES = 'abcdefghijklmno';

/** @type {Side[]} */
export const SIDES = ['white', 'black'];

/** @type {Record<string, string>} */
export const OPERATIONS = { R: 'Move', B: 'Merge', G: 'Eat', T: 'Sow', S: 'Burst', N: 'Birth' };

/** @type {(file: number, rank: number) => string} */
export const cellName = (file, rank) => FILES[file] + (rank + 1);

/** @type {(cell: string) => [file: number, rank: number]} */
export const coordinates = (cell) => [FILES.indexOf(cell[0]), Number(cell[1]) - 1];

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === 'white' ? 'black' : 'white');

/** @type {(text: string) => string} */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1).replaceAll('_', ' ');

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/**
 * @param {string} fen as the server writes it
 * @returns {Diagram}
 */
export function readFen(fen) {
  const [board, turn, , number] = fen.split(' ');
  const rows = board
    .split('/')
    .reverse()
    .map((row) => row.replace(/\d/g, (run) => '.'.repeat(Number(run))));
  const towers = new Map();
  rows.forEach((row, rank) => {
    [...row].forEach((letter, file) => {
      const mass = MASSES.indexOf(letter.toLowerCase()) + 1;
      if (mass) towers.set(cellName(file, rank), { side: MASSES.includes(letter) ? 'black' : 'white', mass });
    });
  });
  const size = { files: rows[0].length, ranks: rows.length };
  return { ...size, towers, turn: turn === 'b' ? 'black' : 'white', number: Number(number ?? 1) };
}

/** @param {Diagram} diagram */
export function writeFen({ files, ranks, towers, turn, number }) {
  /** @param {Tower | undefined} tower */
  const letter = (tower) => {
    if (!tower) return '.';
    return (tower.side === 'white' ? MASSES.toUpperCase() : MASSES)[tower.mass - 1];
  };
  /** @param {number} rank */
  const row = (rank) => Array.from({ length: files }, (_, file) => letter(towers.get(cellName(file, rank)))).join('');
  const board = Array.from({ length: ranks }, (_, rank) => row(rank))
    .reverse()
    .join('/');
  return `${board.replace(/\.+/g, (run) => String(run.length))} ${turn[0]} 0 ${number}`;
}

/**
 * @param {string} fen
 * @param {Ply[]} plies
 */
export function positionText(fen, plies) {
  return plies.length ? `${fen} moves ${plies.map(({ move }) => move).join(' ')}` : fen;
}

/** @param {string} wire a move as the protocol spells it */
export function marked(wire) {
  return wire.replaceAll('m', wire[0] === 'N' ? '=' : '+').replace(/(\d)(?=[a-h])/g, '$1-');
}

/**
 * The number before a move: `12.` for White, and for Black `12…` if `always`.
 * @param {Ply} ply
 * @param {boolean} always
 */
export function moveNumber(ply, always) {
  const [, next, , number] = ply.fen.split(' ');
  if (next === 'b') return `${number}.`;
  return always ? `${Number(number) - 1}…` : '';
}

/** @param {number} hundredths of a unit of mass */
export function signed(hundredths) {
  const size = (Math.abs(hundredths) / 100).toFixed(1);
  return Number(size) === 0 ? size : (hundredths > 0 ? '+' : '−') + size;
}

/** @param {Score} score */
export function scoreText(score) {
  return 'mate' in score ? `#${String(score.mate).replace('-', '−')}` : signed(score.cp);
}
