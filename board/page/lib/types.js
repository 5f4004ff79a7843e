// The shapes of what the server sends. Scores, chances and the field are White-positive.

/**
 * @typedef {'white' | 'black'} Side
 * @typedef {{side: Side, mass: number}} Tower
 * @typedef {{variant: string, position: string}} Place `position` is `startpos` or a FEN, then perhaps `moves …`
 * @typedef {{cell: string, action: string, reserve?: number}} Stop
 * @typedef {{winner: Side | null, text: string, words: string}} Result `words` speak to the player
 * @typedef {{variant: string, rules: Record<string, number>, fen: string, plies: Ply[]}} Replay
 * @typedef {(rest: string, signal: AbortSignal) => Promise<void>} Mode shows itself until the signal aborts
 */

/**
 * A move, with all that is needed to show it.
 * @typedef {object} Ply
 * @property {string} move
 * @property {string} letter of its operation
 * @property {Side} side
 * @property {number} number
 * @property {string} words what it does, in a sentence
 * @property {number} mass of the traveller, of each part, or of the child
 * @property {Stop[]} route
 * @property {string} fen the position after it
 */

/**
 * One more cell of a move that is being built.
 * @typedef {object} Choice
 * @property {string} prefix the move so far, with this cell
 * @property {string} letter
 * @property {string} cell
 * @property {string} mark `-`, `+`, `x` or `=`
 * @property {string} preview the position as it would then stand
 * @property {Stop[]} route
 * @property {boolean} whole whether it is a legal move already
 * @property {boolean} more whether it can go on
 * @property {number[]} parts_left each number of further parts with which a split can end
 */

/**
 * @typedef {{name: string, prefixes: string[]}} Form a kind of move, and how its moves begin
 * @typedef {{forms: Record<string, Form[]>, births: Choice[]}} Offers each tower that can move, with its kinds of move
 * @typedef {{name: string, least: number, most: number, standard: number}} Parameter
 * @typedef {object} Greeting
 * @property {string | null} invited_to
 * @property {string[]} engines
 * @property {string[]} variants
 * @property {Parameter[]} parameters
 * @property {boolean} invitations whether another browser can reach this board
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
 * @property {string} opening `plain`, `swap` or `lot`
 * @property {number} offer_plies
 */

/**
 * How far a fair opening has come.
 * @typedef {object} Opening
 * @property {'offer' | 'choice' | 'draw' | null} step what it is waiting for
 * @property {boolean} your_choice
 * @property {Side | null} chosen the side that was taken after the offer
 * @property {number} plies how many were offered or drawn
 * @property {Record<string, string>} tags that say all this in PGN
 */

/**
 * @typedef {{game: string, invitation: string}} Rematch
 * @typedef {{white: number, black: number, running: boolean}} Clocks in milliseconds
 * @typedef {Record<Side, string | null>} Names of the people who have given one
 * @typedef {'hint' | 'take_back' | 'swap'} Aid what keeps a game out of the player's record
 * @typedef {object} GameView
 * @property {number} revision
 * @property {Setup} setup
 * @property {string} fen where the game began
 * @property {(Ply & {random: boolean})[]} plies
 * @property {Result | null} result
 * @property {Side[]} yours the sides that this browser plays
 * @property {boolean} your_move
 * @property {boolean} random_next
 * @property {boolean} can_take_back
 * @property {boolean} can_swap
 * @property {Opening} opening
 * @property {Setup} next_game that of a rematch
 * @property {boolean} paused
 * @property {Clocks | null} clocks
 * @property {Names} names
 * @property {number | null} started in seconds since 1970
 * @property {Aid[]} aids
 * @property {boolean} rated whether it counts for the player's record
 * @property {boolean} deleted
 * @property {Partial<Record<Side, Plan>>} plans
 * @property {string | null} invitation
 * @property {boolean} guest_present
 * @property {boolean} host_present
 * @property {string | null} notice
 * @property {string | null} warning that the quiet limit is near
 * @property {boolean} by_link whether it is played between two browsers
 * @property {{kind: string, yours: boolean} | null} offer
 * @property {{kind: string, withdrawn: boolean} | null} dropped the last offer, if the other player has ended it
 * @property {Rematch | null} rematch
 * @property {number} engine_help about how many of its positions the host has asked the engine
 */

/**
 * @typedef {{cp: number} | {mate: number}} Score
 * @typedef {{score: Score, chances: number, plies: Ply[]}} Line `chances` is White's expected result, from 0 to 1
 * @typedef {Line & {depth: number, level: boolean}} BookLine
 * @typedef {{depth: number, nodes: number, nps: number, lines: Line[]} | {notice: string}} Progress
 * @typedef {{cell: string, value: number}} Extremum
 * @typedef {{cell: string, mass: number, side: Side, by: string[], rating: number}} Threat
 * @typedef {{move: string, rating: number, probability: number, terms: Record<string, number>}} Rating
 * @typedef {{favours: boolean, sentence: string, line: Ply[]}} Reason `line` is the play that it speaks of
 * @typedef {Ply & {cells: string[]}} Capture a move that the opponent has, and the towers that it takes
 * @typedef {object} Plan
 * @property {{kind: string, goal: string | null, moves_left: number, sentence: string}} global
 * @property {{kind: string, reason: string} | null} local
 * @property {string} mode
 */

/**
 * @typedef {{kind: string, sentence: string, cost: number | null, line: Ply[], refutation: Ply[]}} DrawnPlan
 *   `cost` is in points of the mover's chances
 * @typedef {{sentence: string, line: Ply[], answers: Ply[]}} DrawnDanger
 * @typedef {{lines: Line[], better: Ply | null, reasons: Reason[]}} Comparison
 *   of a move with the best, which comes second; one line if it is the best
 * @typedef {object} Insight
 * @property {string} fen
 * @property {number[]} field
 * @property {{peaks: Extremum[], troughs: Extremum[]}} extrema
 * @property {Threat[]} threats
 * @property {Rating[]} ratings
 * @property {Plan | null} plan
 * @property {{towers: {cell: string, worth: number}[], white: number[], black: number[]}} worth
 * @property {Drawn} drawn
 */

/**
 * An insight's moves as the page shows them.
 * @typedef {object} Drawn
 * @property {Ply | null} best
 * @property {Reason[]} reasons for and against the best move
 * @property {Ply[]} ratings
 * @property {DrawnDanger[]} dangers
 * @property {DrawnPlan | null} global
 * @property {DrawnPlan[]} plans
 * @property {Ply[]} local
 * @property {number[]} shares of each tower in its side's worth, in percent
 */

/**
 * @typedef {{words: string, plies: Ply[], cells: string[]}} Refutation
 * @typedef {{loss: Refutation | null, moment: boolean, found?: {score: Score, line: string[]}}} Findings
 * @typedef {Findings & {score: Score, chances: number, verdict: string, comment: string, reason: string, best: Ply[]}} Review
 *   `reason` is for the best move
 * @typedef {{verdict: string, refutation: Refutation | null}} Judgement
 * @typedef {{parent: number | null, preface: string, notes: string, glyphs: number[]}} Annotations
 * @typedef {{variant: string, fen: string, tags: [string, string][], comment: string}} RecordHead
 * @typedef {RecordHead & {nodes: (Ply & Annotations & {remark: string, review: Review | null})[]}} GameRecord
 * @typedef {Omit<Review, 'best'> & {best: string[]}} StoredReview
 * @typedef {Annotations & {move: string, comment: string, review: StoredReview | null}} StoredNode
 * @typedef {RecordHead & {nodes: StoredNode[]}} StoredRecord
 * @typedef {{writer: string, edit: number}} Stamp a version of an analysis: who saved it, and which of their edits it is
 * @typedef {{name: string, flipped: boolean, record: StoredRecord}} StoredAnalysis
 * @typedef {{name: string, flipped: boolean, record: GameRecord, stamp: Stamp}} Analysis
 */

/**
 * @typedef {object} Puzzle
 * @property {string} variant
 * @property {string} fen
 * @property {string} kind
 * @property {number} moves how many the solver has to find
 * @property {string[]} line the solution against the best defence, and what may follow
 * @property {string[]} themes
 * @property {number | null} rating none for the player's own mistake
 * @property {string} [played] that mistake
 */

export {};
