// The lessons. Each task is a position and a goal, and any move that meets the goal solves it. A goal names an
// operation or a tower only where its text does.

import { centreOf, towersOf } from './towers.js';

/**
 * @typedef {object} Task
 * @property {string} fen by which it is remembered as solved
 * @property {string} ask
 * @property {string[]} [marks] the cells to ring, if not those of the goal
 * @property {string} [letter] the operation that must be used
 * @property {string} [origin] the tower that must move
 * @property {string[]} [reaches] cells on each of which the move must do something
 * @property {string[]} [takes] enemy towers that must be taken, in any way
 * @property {string[]} [removes] enemy towers that must be taken, and not by merging
 * @property {{holds: (fen: string) => boolean, otherwise: string}} [leaves] what must be true of the board afterwards
 * @property {boolean} [wins] Black must be left with no move
 * @property {'all' | 'centre'} [safe] the towers that Black must not be able to take
 * @property {string} [missed] what else to say of a wrong move
 * @property {boolean} [level] the move must be one of the opening book's most level
 * @property {string} [wrong] makes it a choice of sides, and answers the wrong one
 * @property {string} example a move that solves it, or the side
 * @property {string} praise
 * @typedef {{name: string, letter: string, variant: string, rule: string, tasks: Task[]}} Lesson
 */

/** @type {Task['leaves']} */
const A_CENTRE = { holds: (fen) => centreOf(fen, 'white').length > 0, otherwise: 'That leaves you with no centre.' };

/** @type {Lesson[]} */
export const LESSONS = [
  {
    name: 'The goal',
    letter: '★',
    variant: 'small',
    rule: 'You win by taking every enemy tower. Land on one, and it is yours.',
    tasks: [
      {
        fen: '6/6/2a3/6/2B3/6 w',
        ask: 'Pick up your white tower, and merge it with Black’s last one.',
        takes: ['c4'],
        example: 'Bc2+c4',
        praise: 'Black has no tower left, so you have won.',
      },
      {
        fen: '6/4b1/6/4C1/A5/6 w',
        ask: 'Now win by yourself. Either of your towers may move.',
        wins: true,
        example: 'Be3+e5',
        praise: 'Just in time: the black 2 could have landed on your 3 as well.',
      },
    ],
  },
  {
    name: 'Mass and reserve',
    letter: '3',
    variant: 'small',
    rule: 'The number on a tower is its mass. It sets out with as many steps, six at most: its reserve.',
    tasks: [
      {
        fen: '5a/6/6/6/B5/3C2 w',
        ask: 'Only one of your towers has the reserve to reach the marked cell. Take it there.',
        reaches: ['d4'],
        origin: 'd1',
        example: 'Rd1-d4',
        praise: 'Three steps for a 3.',
      },
      {
        fen: '5a/4a1/3a2/6/6/I5 w',
        ask: 'Even a 9 has only six steps. Take the one black unit that it can reach.',
        takes: ['d4'],
        marks: [],
        example: 'Ba1+d4',
        praise: 'Six steps. Above 6, more mass adds no range.',
      },
    ],
  },
  {
    name: 'Move',
    letter: 'R',
    variant: 'small',
    rule: 'A tower turns as it likes on its way. A diagonal step costs two of its reserve.',
    tasks: [
      {
        fen: '5a/6/6/6/1D4/6 w',
        ask: 'Pick up your 4, and take it to the marked cell.',
        reaches: ['d4'],
        example: 'Rb2-d4',
        praise: 'Four steps for a 4. A tower of mass 1, a unit, only ever reaches the cells beside it.',
      },
      {
        fen: '5a/6/6/1E4/1BE3/6 w',
        ask: 'Take your 2 to the marked cell, between the two 5s.',
        reaches: ['c3'],
        origin: 'b2',
        letter: 'R',
        example: 'Rb2-c3',
        praise: 'A diagonal step passes freely between two towers.',
      },
    ],
  },
  {
    name: 'Climb',
    letter: '↑',
    variant: 'small',
    rule: 'A tower may climb over any other. That costs the other’s mass, on top of the steps.',
    tasks: [
      {
        fen: '5a/6/6/6/AAAAAA/2C3 w',
        ask: 'Climb over your row of units with the 3, to the marked cell.',
        reaches: ['c3'],
        origin: 'c1',
        letter: 'R',
        example: 'Rc1-c3',
        praise: 'Two steps, and one more for the unit.',
      },
      {
        fen: '5a/6/6/6/CCAC2/3E2 w',
        ask: 'Take your 5 to the marked cell. Over a 3 it would cost too much.',
        reaches: ['b3'],
        origin: 'd1',
        letter: 'R',
        example: 'Rd1-b3',
        praise: 'Four steps, and one for the unit. The board always finds the cheapest way for you.',
      },
    ],
  },
  {
    name: 'Merge',
    letter: 'B',
    variant: 'small',
    rule: 'Land on any tower, and the two become one tower of your colour, up to a mass of 15.',
    tasks: [
      {
        fen: '5a/6/6/1AA3/6/6 w',
        ask: 'Merge your two units into a 2.',
        letter: 'B',
        marks: ['b3', 'c3'],
        example: 'Bb3+c3',
        praise: 'A 2 goes twice as far. Most games open like this.',
      },
      {
        fen: '5a/6/3e2/2B3/6/6 w',
        ask: 'Now merge your 2 with the black 5.',
        takes: ['d4'],
        example: 'Bc3+d4',
        praise: 'All of it is yours. Whoever lands wins the tower, so beware of standing within the enemy’s reach.',
      },
      {
        fen: '6/2a3/2a3/6/a1B3/6 w',
        ask: 'Take a unit, but not one where Black can land on you in turn.',
        leaves: { holds: (fen) => towersOf(fen, 'black').length < 3, otherwise: 'That took nothing.' },
        safe: 'all',
        example: 'Bc2+a2',
        praise: 'The unit on c4 was guarded: even a unit wins the tower that it lands on.',
      },
    ],
  },
  {
    name: 'Eat',
    letter: 'G',
    variant: 'small',
    rule: 'A tower may eat any tower whose mass is a multiple of its own, and gains that mass as reserve.',
    tasks: [
      {
        fen: '5a/6/2n3/6/2B3/6 w',
        ask: 'The 14 is too heavy to merge with, but it is a multiple of 2. Eat it.',
        removes: ['c4'],
        example: 'Gc2xc4',
        praise: 'It has left the board, and your 2 is still a 2.',
      },
      {
        fen: 'a5/6/2b3/6/1B1d2/6 w',
        ask: 'The black 2 is too far away. Eat the 4 first, then go on and eat the 2.',
        removes: ['d2', 'c4'],
        letter: 'G',
        example: 'Gb2xd2xc4',
        praise: 'Two towers in one move. A chain may eat three, and may end with a merge.',
      },
      {
        fen: '4i1/6/f5/6/6/C4e w',
        ask: 'Win in one move.',
        wins: true,
        example: 'Ga1xa4xe6+f1',
        praise: 'Each meal paid for the way to the next, and the 5, which a 3 cannot eat, was merged.',
      },
    ],
  },
  {
    name: 'Sow',
    letter: 'T',
    variant: 'small',
    rule: 'A tower of 3 or more drops all but one unit, five at most, along a path. On an enemy, a unit merges or destroys.',
    tasks: [
      {
        fen: '5a/6/2cb2/1D4/6/6 w',
        ask: 'Pick up your 4, choose Sow, and lay a path over both black towers.',
        takes: ['c4', 'd4'],
        letter: 'T',
        example: 'Tb3-c3+c4+d4',
        praise: 'One sowing can take a whole row of towers.',
      },
      {
        fen: '6/3a2/1ab3/2F3/6/6 w',
        ask: 'Win in one move. Your 6 has five units to sow.',
        wins: true,
        example: 'Tc3-b3+b4+c4-c5+d5',
        praise: 'The path began away from the nearest tower, so that it could end on the farthest.',
      },
    ],
  },
  {
    name: 'Burst',
    letter: 'S',
    variant: 'small',
    rule: 'A tower of 4 or more can fall into two, three or four equal parts, on the cells beside it.',
    tasks: [
      {
        fen: '5a/6/2d3/1bD3/6/6 w',
        ask: 'Pick up your 4, choose Burst, and send a part onto each marked tower.',
        takes: ['b3', 'c4'],
        letter: 'S',
        example: 'Sc3+b3+c4',
        praise: 'Both at once, in two directions.',
      },
      {
        fen: '6/6/2a3/1cIe2/6/6 w',
        ask: 'Your 9 is surrounded. Win in one move.',
        wins: true,
        example: 'Sc3+b3+d3+c4',
        praise: 'A 9 bursts into three 3s. Here a sowing round it wins too.',
      },
    ],
  },
  {
    name: 'Destroy',
    letter: '×',
    variant: 'small',
    rule: 'A part of a sowing or a burst may destroy an enemy whose mass is a multiple of its own.',
    tasks: [
      {
        fen: '5a/6/2o3/2D3/6/6 w',
        ask: 'Your 4 can neither eat the 15 nor merge with it. Sow a unit onto it.',
        takes: ['c4'],
        letter: 'T',
        example: 'Tc3xc4-c5-c6',
        praise: 'Every mass is a multiple of 1, so no tower is safe from a sowing.',
      },
      {
        fen: '6/6/6/1nDn2/6/6 w',
        ask: 'Destroy both 14s in one move.',
        takes: ['b3', 'd3'],
        example: 'Sc3xb3xd3',
        praise: 'The 4 burst into two 2s, and 14 is a multiple of 2.',
      },
    ],
  },
  {
    name: 'How a game ends',
    letter: '½',
    variant: 'small',
    rule: 'You lose with no tower or no move. It is a draw if a position stands three times, or 100 half-moves take nothing.',
    tasks: [
      {
        fen: '5a/1b4/6/1C4/6/6 w 99 80',
        ask: '99 half-moves have taken nothing. Take the 2, or it is a draw.',
        takes: ['b5'],
        missed: 'The game is drawn.',
        example: 'Bb3+b5',
        praise: 'Taking a tower starts the count again. In a game, the board warns you in good time.',
      },
      {
        fen: 'bO4/O5/6/1O4/6/6 w',
        ask: 'The black 2 can neither eat a 15 nor merge with it. Leave Black with no move.',
        wins: true,
        example: 'Rb3-b5',
        praise: 'A player who cannot move has lost.',
      },
    ],
  },
  {
    name: 'Defend',
    letter: '!',
    variant: 'small',
    rule: 'Before each move, count how far the enemy’s towers reach. Then step away, or strike first.',
    tasks: [
      {
        fen: '2c3/6/6/2A3/6/6 w',
        ask: 'The black 3 can land on your unit. Take it to safety.',
        safe: 'all',
        example: 'Rc3-c2',
        praise: 'Four steps away, it is out of a 3’s reach.',
      },
      {
        fen: '5a/6/2c3/A5/3A2/2D3 w',
        ask: 'All three of your towers are attacked. Leave Black nothing to take.',
        safe: 'all',
        example: 'Bc1+c4',
        praise: 'Only one tower can run, so the attacker had to go.',
      },
    ],
  },
  {
    name: 'The centre',
    letter: 'N',
    variant: 'small',
    rule: 'Two of your towers side by side, both even and at least 4, are a centre. It gives birth to new mass.',
    tasks: [
      {
        fen: '5a/6/6/6/1DB1B1/6 w',
        ask: 'Make a second 4 beside the first.',
        leaves: A_CENTRE,
        marks: ['c2'],
        example: 'Be2+c2',
        praise: 'That is a centre. Guard yours like a king, and hunt the enemy’s.',
      },
      {
        fen: '5a/6/6/6/1DD3/6 w',
        ask: 'Choose any of the sparkling cells to give birth there.',
        letter: 'N',
        example: 'Nc3=2',
        praise: 'The child has half the mass of the heavier parent, four at most.',
      },
      {
        fen: '5a/2dd2/6/2B3/6/6 w',
        ask: 'Break up Black’s centre, and leave Black nothing to take.',
        leaves: { holds: (fen) => centreOf(fen, 'black').length === 0, otherwise: 'Black still has a centre.' },
        safe: 'all',
        example: 'Gc3xc5+d5',
        praise: 'Parents are even, so a 2 can eat them both.',
      },
    ],
  },
  {
    name: 'The catapult',
    letter: 'G',
    variant: 'standard',
    rule: 'A small tower that eats a tall one of its own side gains the steps to cross the whole board.',
    tasks: [
      {
        fen: '7a/1i6/8/8/8/8/8/1BF5 w',
        ask: 'The black 9 is too far even for your 6. Take it: let the 2 eat the 6 first.',
        takes: ['b7'],
        example: 'Gb1xc1+b7',
        praise: 'One step was left, and the 6 gave six more.',
      },
      {
        fen: '8/2dd4/8/8/8/8/8/1BF5 w',
        ask: 'Fire the catapult into Black’s centre, and take both its towers.',
        takes: ['c7', 'd7'],
        example: 'Gb1xc1xc7+d7',
        praise: 'You have won. A wall of odd towers would have stopped it.',
      },
    ],
  },
  {
    name: 'The wall',
    letter: '#',
    variant: 'standard',
    rule: 'A 2 cannot eat an odd tower, and has to pay to climb it. So a wall of 3s stops a catapult.',
    tasks: [
      {
        fen: '1bf5/8/8/8/8/5C2/2D5/2D5 w',
        ask: 'Black is aiming down the c-file. Put your centre out of its reach.',
        leaves: A_CENTRE,
        safe: 'centre',
        marks: ['c3'],
        example: 'Rf3-c3',
        praise: 'Neither the 6 nor the catapult can get at your centre now.',
      },
      {
        fen: '1bf5/8/8/8/8/2C3C1/2DD4/8 w',
        ask: 'This wall has a gap. Find it, and make your centre safe.',
        leaves: A_CENTRE,
        safe: 'centre',
        example: 'Rg3-d3',
        praise: 'The catapult had just the seven steps to come through d3.',
      },
    ],
  },
  {
    name: 'The swap',
    letter: '⇄',
    variant: 'standard',
    rule: 'Moving first nearly wins. So one player makes White’s first move, and the other chooses a side.',
    tasks: [
      {
        fen: '1a1a1a1a/a1a1a1a1/1a1a1a1a/8/8/A1A1A1A1/1A1A1A1A/1AA1A1A1 b',
        ask: 'Your opponent has moved a1 to b1. Which side do you take?',
        marks: ['b1'],
        example: 'white',
        wrong: 'On b1 the unit has two friends beside it, and more near the corner, so White grows fastest.',
        praise: 'Yes. It has two friends to merge with, and from the corner White grows fastest.',
      },
      {
        fen: '1a1a1a1a/a1a1a1a1/1a1a1a1a/8/2A5/A3A1A1/1A1A1A1A/A1A1A1A1 b',
        ask: 'Your opponent has moved c3 to c4. Which side do you take?',
        marks: ['c4'],
        example: 'black',
        wrong: 'On c4 the unit has no friend to merge with, so Black grows first and wins the race.',
        praise: 'Yes: c4 has no friend to merge with, so Black grows first.',
      },
      {
        fen: '1a1a1a1a/a1a1a1a1/1a1a1a1a/8/8/A1A1A1A1/1A1A1A1A/A1A1A1A1 w',
        ask: 'Now offer a level move. Corners are too good and advancing too bad, so try mid-camp.',
        level: true,
        example: 'Rd2-e2',
        praise: 'That is about as level as any. In a game, Hint finds one; in Analyse, the Book weighs them all.',
      },
    ],
  },
];
