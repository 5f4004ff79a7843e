// The lessons. Each task is a position, and the moves that solve it.

/**
 * @typedef {object} Task
 * @property {string} fen
 * @property {string} ask
 * @property {string[]} letters the operations that can solve it
 * @property {string} [origin] the tower that must move
 * @property {string[]} targets the marked cells, on each of which the move must do something
 * @property {boolean} [anywhere] the marked cells are only a suggestion
 * @property {boolean} [eats] the move may not end by merging
 * @property {boolean} [level] the move must be one of the opening book's most level
 * @property {string} [wrong] makes it a choice of sides, and answers the wrong one
 * @property {string} example a move that solves it, or the side
 * @property {string} praise
 * @typedef {{name: string, letter: string, variant: string, rule: string, tasks: Task[]}} Lesson
 */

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
        targets: ['c4'],
        letters: ['B'],
        example: 'Bc2+c4',
        praise: 'Black has no tower left, so you have won.',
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
        targets: ['d4'],
        origin: 'd1',
        letters: ['R'],
        example: 'Rd1-d4',
        praise: 'Three steps for a 3. Climbing over a tower costs that tower’s mass on top.',
      },
    ],
  },
  {
    name: 'How a game ends',
    letter: '½',
    variant: 'small',
    rule: 'You lose with no tower or no move. It is a draw if a position stands three times, or 100 moves in a row take nothing.',
    tasks: [
      {
        fen: '5a/1b4/6/1C4/6/6 w 99 80',
        ask: '99 moves have taken nothing. Take the 2, or it is a draw.',
        targets: ['b5'],
        letters: ['B'],
        example: 'Bb3+b5',
        praise: 'Taking a tower starts the count again. In a game, the board warns you in good time.',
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
        targets: ['d4'],
        letters: ['R'],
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
        anywhere: true,
        letters: ['B'],
        example: 'Bb3+c3',
        praise: 'A 2 goes twice as far. Most games open like this.',
      },
      {
        fen: '5a/6/3e2/2B3/6/6 w',
        ask: 'Now merge your 2 with the black 5.',
        targets: ['d4'],
        letters: ['B'],
        example: 'Bc3+d4',
        praise: 'All of it is yours. Whoever lands wins the tower, so beware of standing within the enemy’s reach.',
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
        fen: 'a5/6/2b3/6/1B1d2/6 w',
        ask: 'The black 2 is too far away. Eat the 4 first, then go on and eat the 2.',
        targets: ['d2', 'c4'],
        letters: ['G'],
        eats: true,
        example: 'Gb2xd2xc4',
        praise: 'Two towers in one move. A chain may eat three, and may end with a merge.',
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
        targets: ['c4', 'd4'],
        letters: ['T'],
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
        ask: 'Pick up your 4, choose Burst, and send a part onto each black tower.',
        targets: ['b3', 'c4'],
        letters: ['S'],
        example: 'Sc3+b3+c4',
        praise: 'Both at once, in two directions.',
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
        targets: ['c2'],
        origin: 'e2',
        letters: ['B'],
        example: 'Be2+c2',
        praise: 'That is a centre. Guard yours like a king, and hunt the enemy’s.',
      },
      {
        fen: '5a/6/6/6/1DD3/6 w',
        ask: 'Choose any of the sparkling cells to give birth there.',
        targets: [],
        letters: ['N'],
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
        origin: 'b1',
        letters: ['G'],
        example: 'Gb1xc1xc7+d7',
        praise: 'You have won. A wall of odd towers would have stopped it.',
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
        fen: '1a1a1a1a/a1a1a1a1/1a1a1a1a/8/2A5/A3A1A1/1A1A1A1A/A1A1A1A1 b',
        ask: 'Your opponent has moved c3 to c4. Which side do you take?',
        targets: ['c4'],
        letters: [],
        example: 'black',
        wrong: 'On c4 the unit has no friend to merge with, so Black grows first and wins the race.',
        praise: 'Yes: c4 has no friend to merge with, so Black grows first.',
      },
      {
        fen: '1a1a1a1a/a1a1a1a1/1a1a1a1a/8/8/A1A1A1A1/1A1A1A1A/A1A1A1A1 w',
        ask: 'Now you offer. Make a move after which you would play either side.',
        targets: ['e2'],
        letters: ['R'],
        level: true,
        example: 'Rd2-e2',
        praise: 'No first move is much more level, so the chooser gains little.',
      },
    ],
  },
];
