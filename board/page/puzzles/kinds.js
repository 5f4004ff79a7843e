// What each kind of puzzle is called, and what it asks for.

/** @import { Puzzle, Side } from '../lib/types.js' */
import { capitalise, plural } from '../lib/text.js';

/** @type {Record<string, {name: string, task: string}>} */
export const KINDS = {
  mass: { name: 'Win mass', task: 'One move wins far more than any other.' },
  'double-hit': { name: 'Double hit', task: 'Attack two towers at once, so that one of them falls.' },
  catapult: { name: 'Fire a catapult', task: 'Eat a tower of your own, and use its mass to reach the enemy.' },
  'build-centre': { name: 'Build a centre', task: 'Put two even towers of 4 or more side by side, where they last.' },
  'save-centre': { name: 'Save the centre', task: 'Your centre is attacked. Find the best way to keep it.' },
  defence: { name: 'The only defence', task: 'You are threatened, and only one move holds.' },
  win: { name: 'Take every tower', task: 'Take every enemy tower, whatever the defence.' },
  mistake: { name: 'Your own mistake', task: 'You once played the red move here. Find a better one.' },
};

/**
 * @param {Puzzle} puzzle
 * @param {Side} solver
 */
export function titleOf({ kind, moves }, solver) {
  const side = capitalise(solver);
  return kind === 'win' ? `${side} wins in ${plural(moves, 'move')}` : `${side}: ${KINDS[kind].name.toLowerCase()}`;
}
