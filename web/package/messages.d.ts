// What a lane and its worker say to each other.

/** A request for `crates/forcewin-wasm`. */
export interface Request {
  address: string;
  body: Uint8Array;
  /** The milliseconds that it may wait in all for books and weights. */
  patience?: number;
}

export interface Job extends Request {
  module: WebAssembly.Module;
  /** The address of each book and of the weights. */
  files: Record<string, string>;
  token: Token;
}

/** A flag that is raised, or an address that stops working, once the answer is no longer wanted. */
export type Token = Int32Array | string;

export type News = { piece: Uint8Array<ArrayBuffer> } | { searched: number } | { loaded: string };

export type Message = News | { failure: string } | { done: true };

/** A browser's worker, or one of Node.js. */
export interface Thread {
  post(job: Job): void;
  /** Whether it keeps Node.js from ending. */
  hold(isHeld: boolean): void;
  end(): void;
}

/** What the solver asks of the script around it. */
export interface Host {
  publish(piece: Uint8Array<ArrayBuffer>): void;
  isWanted(searched: number): boolean;
  /** A book or weights, or nothing. */
  load(name: string): Uint8Array;
}

/** What `crates/forcewin-wasm` exports. */
export interface Exports {
  memory: WebAssembly.Memory;
  room(length: number): number;
  answer(): void;
}
