// The lessons. Each task is a position, and the moves that solve it.

/**
 * @typedef {object} Task
 * @property {string} fen
 * @property {string} ask
 * @property {string[]} targets the cells to mark
 * @property {RegExp} goal matches the moves that solve it
 * @property {string} example one of them
 * @property {string} praise
 * @typedef {{name: string, letter: string, variant: string, rule: string, tasks: Task[]}} Lesson
 */

/** @type {Lesson[]} */
export const LESSONS = [
  {
    name: 'Move',
    letter: 'R',
    variant: 'small',
    rule: 'A tower travels as many steps as its mass, six at most, and turns as it likes. A diagonal step counts as two.',
    tasks: [
      {
        fen: '5a/6/6/6/1D4/6 w',
        ask: 'Pick up your 4, and take it to the marked cell.',
        targets: ['d4'],
        goal: /-d4$/,
        example: 'Rb2-d4',
        praise: 'Four steps for a 4. A tower of mass 1, a unit, only ever reaches the cells beside it.',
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
        targets: ['c3'],
        goal: /^B/,
        example: 'Bb3+c3',
        praise: 'A 2 goes twice as far. Most games open like this.',
      },
      {
        fen: '5a/6/3e2/2B3/6/6 w',
        ask: 'Now merge your 2 with the black 5.',
        targets: ['d4'],
        goal: /\+d4$/,
        example: 'Bc3+d4',
        praise: 'All of it is yours. Whoever lands wins the tower, so beware of standing within the enemy’s reach.',
      },
    ],
  },
  {
    name: 'Eat',
    letter: 'G',
    variant: 'small',
    rule: 'A tower may eat one whose mass is a multiple of its own, of either colour. The meal leaves the board, and its mass becomes extra steps.',
    tasks: [
      {
        fen: 'a5/6/2b3/6/1B1d2/6 w',
        ask: 'The black 2 is too far away. Eat the 4 first, then go on and eat the 2.',
        targets: ['d2', 'c4'],
        goal: /^Gb2xd2xc4$/,
        example: 'Gb2xd2xc4',
        praise: 'Two towers in one move. A chain may eat three, and may end with a merge.',
      },
    ],
  },
  {
    name: 'Sow',
    letter: 'T',
    variant: 'small',
    rule: 'A tower of 3 or more can drop units along a path: all but one of them, five at most. On an enemy tower, a unit merges or destroys.',
    tasks: [
      {
        fen: '5a/6/2cb2/1D4/6/6 w',
        ask: 'Pick up your 4, press Sow under the board, and lay a path over both black towers.',
        targets: ['c4', 'd4'],
        goal: /^T.*c4.*d4$/,
        example: 'Tb3-c3+c4+d4',
        praise: 'One sowing can take a whole row of towers.',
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
        ask: 'Pick up your 4, press Burst under the board, and send a part onto each black tower.',
        targets: ['b3', 'c4'],
        goal: /^S.*b3.*c4$/,
        example: 'Sc3+b3+c4',
        praise: 'Both at once, in two directions.',
      },
    ],
  },
  {
    name: 'The centre',
    letter: 'N',
    variant: 'small',
    rule: 'Two of your towers side by side, both even and at least 4, are a centre. It gives birth at no cost, and is the only source of new mass.',
    tasks: [
      {
        fen: '5a/6/6/6/1DB1B1/6 w',
        ask: 'Make a second 4 beside the first.',
        targets: ['c2'],
        goal: /^Be2\+c2$/,
        example: 'Be2+c2',
        praise: 'That is a centre. Guard yours like a king, and hunt the enemy’s.',
      },
      {
        fen: '5a/6/6/6/1DD3/6 w',
        ask: 'Choose any of the sparkling cells to give birth there.',
        targets: [],
        goal: /^N/,
        example: 'Nc3=2',
        praise: 'The child has half the mass of the heavier parent, four at most.',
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
        fen: '8/2dd4/8/8/8/8/8/1BF5 w',
        ask: 'Fire the 2: eat your own 6, then the 4 on c7, and finish on d7.',
        targets: ['c1', 'c7', 'd7'],
        goal: /^Gb1xc1x[cd]7.[cd]7$/,
        example: 'Gb1xc1xc7+d7',
        praise:
          'Black has no tower left, and you have won. Odd towers in the way would have stopped it: climbing one costs its mass in steps.',
      },
    ],
  },
];
