// Which request each of the engine's lines answers. The protocol has no ids, but it answers the commands of one kind in
// their order, and each exactly once. A kind is named by the word with which its answer ends.

const SEARCH = 'bestmove';
const COUNT = 'nodes';
const GREETING = 'uciok';

/** The commands whose answers do not begin with their own word. */
const KIND_OF_COMMAND = new Map([
  ['go', SEARCH],
  ['isready', 'readyok'],
  ['query', 'response'],
  ['uci', GREETING],
  ['ugi', GREETING],
]);

const UNANSWERED = /^(#|$|(position|setoption|u[cg]inewgame|stop|ponderhit|quit|d|help|debug|register)(\s|$))/;

/** @type {[RegExp, string][]} the lines that come before the end of an answer */
const PARTS = [
  [/^info (depth|string plan) /, SEARCH],
  [/^[A-Z]\w+: \d+$/, COUNT],
  [/^(id|option) /, GREETING],
];

/** Some commands, and the lines that they have been answered with. */
export class Request {
  /** @type {string[]} */
  lines = [];

  /**
   * @param {string} commands
   * @param {string} [last] the beginning of the line that is waited for, if one is
   */
  constructor(commands, last) {
    const lines = commands.split(/[\r\n]/).map((line) => line.trim().toLowerCase());
    /** The kind of each answer that it is owed. */
    this.kinds = lines.filter((line) => !UNANSWERED.test(line)).map(kindOfCommand);
    this.endsASearch = lines.some((line) => /^(stop|ponderhit)(\s|$)/.test(line));
    this.last = last;
  }

  /** @param {string} line */
  endsWith(line) {
    return this.last !== undefined && line.startsWith(this.last);
  }

  /**
   * Whether it takes a line that answers another request: it has asked nothing of that kind, but waits for it.
   * @param {string} line
   * @param {string} kind
   */
  overhears(line, kind) {
    return !this.kinds.includes(kind) && (this.endsWith(line) || (this.endsASearch && kind === SEARCH));
  }
}

/** @typedef {{resolve(lines: string[]): void, reject(error: Error): void}} Asker */

export class Answers {
  /** @type {Map<string, Request[]>} by kind, a request for each answer that is owed, the oldest first */
  #owed = new Map();
  /** @type {Map<Request, Asker>} the oldest first */
  #waiting = new Map();

  /**
   * Notes commands that have been sent.
   * @param {Request} request
   * @param {Asker} [asker] gets its lines once the last has come
   */
  expect(request, asker) {
    for (const kind of request.kinds) {
      if (!this.#owed.get(kind)?.push(request)) this.#owed.set(kind, [request]);
    }
    if (asker) this.#waiting.set(request, asker);
  }

  /** @param {Error} error why no more lines will come */
  fail(error) {
    for (const asker of this.#waiting.values()) asker.reject(error);
    this.#waiting.clear();
  }

  /** @param {string} line */
  hear(line) {
    const part = PARTS.find(([pattern]) => pattern.test(line))?.[1];
    const kind = part ?? line.split(' ', 1)[0].replace('ugiok', GREETING);
    const owner = part ? this.#owed.get(kind)?.[0] : this.#owed.get(kind)?.shift();
    /** @type {Set<string | undefined>} */
    const ended = new Set();
    for (const [request, asker] of this.#waiting) {
      if (owner && request !== owner && !request.overhears(line, kind)) continue;
      // An error or a picture has no known owner, so requests that wait for the same one take turns.
      if (!owner && ended.has(request.last)) {
        request.lines = [];
        continue;
      }
      request.lines.push(line);
      if (!request.endsWith(line)) continue;
      ended.add(request.last);
      this.#waiting.delete(request);
      asker.resolve(request.lines);
    }
  }
}

/** @param {string} command in lower case */
function kindOfCommand(command) {
  const [word, ...rest] = command.split(/\s+/);
  return word === 'go' && rest.includes('perft') ? COUNT : (KIND_OF_COMMAND.get(word) ?? word);
}
