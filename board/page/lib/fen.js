// Turns a FEN into the towers to draw, and the editor's towers into a FEN. The server judges both.

/** @import { Side, Tower } from './types.js' */

/** @typedef {{files: number, ranks: number, towers: Map<string, Tower>, turn: Side, number: number}} Diagram */

const FILES = 'abcdefgh';
const MASSES = 'abcdefghijklmno';

/** @type {(file: number, rank: number) => string} */
export const cellName = (file, rank) => FILES[file] + (rank + 1);

/** @type {(cell: string) => [file: number, rank: number]} */
export const coordinates = (cell) => [FILES.indexOf(cell[0]), Number(cell[1]) - 1];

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
