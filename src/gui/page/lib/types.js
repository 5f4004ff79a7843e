// The shapes of what the server sends. Scores, chances and the field are White-positive.

/**
 * @typedef {'white' | 'black'} Side
 * @typedef {{side: Side, mass: number}} Tower
 * @typedef {{variant: string, position: string}} Place `position` is `startpos` or a FEN, then perhaps `moves …`
 * @typedef {{cell: string, action: string, reserve?: number}} Stop
 * @typedef {{move: string, mass: number, route: Stop[], fen: string}} Ply a move, and the position after it
 * @typedef {{winner: Side | null, text: string}} Result
 * @typedef {{variant: string, rules: Record<string, number>, fen: string, plies: Ply[]}} Replay
 * @typedef {(rest: string, signal: AbortSignal) => Promise<void>} Mode shows itself until the signal aborts
 */

/**
 * One more cell of a move that is being built.
 * @typedef {object} Choice
 * @property {string} prefix the move so far, with this cell
 * @property {string} cell
 * @property {string} mark `-`, `+`, `x` or `=`
 * @property {string} preview the position as it would then stand
 * @property {Stop[]} route
 * @property {boolean} whole whether it is a legal move already
 * @property {boolean} more whether it can go on
 */

/**
 * @typedef {{origins: Record<string, string[]>, births: Choice[]}} Offers each tower that can move, with its letters
 * @typedef {{name: string, least: number, most: number, standard: number}} Parameter
 * @typedef {object} Greeting
 * @property {string | null} invited_to
 * @property {string[]} engines
 * @property {string[]} variants
 * @property {Parameter[]} parameters
 * @property {string | null} public_host the name by which other computers reach the server
 */

/**
 * @typedef {{kind: 'engine', engine: string, level: number, plan: string, risk: number}} EngineSeat
 * @typedef {{kind: 'person'} | {kind: 'guest'} | EngineSeat} Seat
 * @typedef {object} Setup
 * @property {string} variant
 * @property {string} start
 * @property {Seat} white
 * @property {Seat} black
 * @property {{seconds: number, increment: number} | null} clock
 * @property {boolean} party
 */

/**
 * @typedef {object} Table
 * @property {number} revision
 * @property {Setup} setup
 * @property {string} fen where the game began
 * @property {(Ply & {random: boolean})[]} plies
 * @property {Result | null} result
 * @property {Side[]} yours the sides that this browser plays
 * @property {boolean} your_move
 * @property {boolean} random_next
 * @property {boolean} can_take_back
 * @property {boolean} paused
 * @property {{white: number, black: number, running: boolean} | null} clocks in milliseconds
 * @property {Partial<Record<Side, Plan>>} plans
 * @property {string | null} invitation
 * @property {boolean} guest_present
 * @property {boolean} host_present
 * @property {string | null} notice
 */

/**
 * @typedef {{cp: number} | {mate: number}} Score
 * @typedef {{score: Score, chances: number, plies: Ply[]}} Line `chances` is White's expected result, from 0 to 1
 * @typedef {{depth: number, nodes: number, nps: number, lines: Line[]} | {notice: string}} Progress
 * @typedef {{cell: string, value: number}} Extremum
 * @typedef {{cell: string, mass: number, side: Side, by: string[], rating: number}} Threat
 * @typedef {{move: string, operation: string, rating: number, terms: Record<string, number>}} Rating
 * @typedef {{kind: string, favours: boolean, sentence: string}} Reason
 * @typedef {object} Plan
 * @property {{kind: string, towers: string[], moves_left: number | null, steps: string[]}} global
 * @property {{kind: string, reason: string, steps: string[]} | null} local
 * @property {string} mode
 */

/**
 * @typedef {object} Insight
 * @property {number[]} field
 * @property {{peaks: Extremum[], troughs: Extremum[]}} extrema
 * @property {Threat[]} threats
 * @property {{move: string, drop: number, answers: string[]}[]} dangers
 * @property {Rating[]} ratings
 * @property {Plan} plan
 */

/**
 * @typedef {{index: number, score: Score, chances: number, best: Ply[], verdict: string, comment: string}} Judgement
 * @typedef {Ply & {parent: number | null, comment: string, glyphs: number[]}} RecordNode
 * @typedef {{variant: string, fen: string, tags: [string, string][], comment: string, nodes: RecordNode[]}} GameRecord
 * @typedef {{variant: string, fen: string, win: number, themes: string[], grade: number}} Puzzle
 */

export {};
