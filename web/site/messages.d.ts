// What the carrier and its workers say to each other.

export interface Job {
  address: string;
  body: Blob;
  module: WebAssembly.Module;
  /** An address that works for as long as the answer is wanted. */
  token: string;
}

export type News =
  | { piece: Uint8Array }
  | { searched: number }
  | { loaded: string }
  | { failure: string }
  | { done: true };

/** What `crates/forcewin-wasm` exports. */
export interface Solver {
  memory: WebAssembly.Memory;
  room(length: number): number;
  answer(): void;
}
