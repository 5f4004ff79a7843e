export interface EngineEventMap {
  /** One line from the engine. */
  message: MessageEvent<string>;
  /** The engine could not be loaded, or has failed. `close` follows. */
  error: MessageEvent<Error>;
  /** The engine has ended: by `quit`, by {@link Engine.terminate} or by an error. */
  close: Event;
}

/** An engine in a worker of its own. It speaks UCI and UGI, and takes commands at once, while it is still loading. */
export class Engine extends EventTarget {
  constructor();

  /** Sends a command, or several on lines of their own. Throws once the engine has ended. */
  postMessage(commands: string): void;

  /**
   * Sends commands, and collects their answer, up to and including the first line that begins with `last`. Calls may
   * overlap: each gets the lines of its own searches and questions, and any error or warning that comes meanwhile.
   * One that starts no search, such as `ask('stop', 'bestmove')`, hears the search under way. Rejects if the engine
   * ends first.
   */
  ask(commands: string, last: string): Promise<string[]>;

  /** Ends the engine at once. In Node the process stays alive until this, or `quit`. */
  terminate(): void;

  addEventListener<Type extends keyof EngineEventMap>(
    type: Type,
    listener: (event: EngineEventMap[Type]) => unknown,
    options?: Parameters<EventTarget['addEventListener']>[2],
  ): void;
  addEventListener(...parameters: Parameters<EventTarget['addEventListener']>): void;

  removeEventListener<Type extends keyof EngineEventMap>(
    type: Type,
    listener: (event: EngineEventMap[Type]) => unknown,
    options?: Parameters<EventTarget['removeEventListener']>[2],
  ): void;
  removeEventListener(...parameters: Parameters<EventTarget['removeEventListener']>): void;
}
