// The solver's files. Each address is written out, so that a bundler finds it and copies the file.

import { SolverError } from "./error.js";
import { read } from "./system.js";

/** The books and the weights. A worker loads each when a game first needs it. */
export const files = {
  "connect4.book": new URL("./data/connect4.book", import.meta.url).href,
  "exact.bin": new URL("./data/exact.bin", import.meta.url).href,
  "freestyle.bin": new URL("./data/freestyle.bin", import.meta.url).href,
  "gomoku-standard.wins": new URL("./data/gomoku-standard.wins", import.meta.url).href,
  "gomoku.wins": new URL("./data/gomoku.wins", import.meta.url).href,
  "renju-o.bin": new URL("./data/renju-o.bin", import.meta.url).href,
  "renju-x.bin": new URL("./data/renju-x.bin", import.meta.url).href,
  "renju.wins": new URL("./data/renju.wins", import.meta.url).href,
};

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/**
 * The solver's code. After a failure, the next call tries again.
 * @returns {Promise<WebAssembly.Module>}
 */
export function compile() {
  return (compiled ??= load().catch((error) => {
    compiled = undefined;
    throw error;
  }));
}

/** @returns {Promise<WebAssembly.Module>} */
async function load() {
  // Not every static server knows the type that streaming would need.
  const code = await read(new URL("./solver.wasm", import.meta.url)).catch((cause) => {
    throw unloaded(cause);
  });
  return WebAssembly.compile(code).catch((error) => {
    throw new SolverError({ error: `the solver cannot run here: ${error.message}` });
  });
}

/**
 * @param {unknown} cause
 * @returns {SolverError}
 */
export function unloaded(cause) {
  const problem = { error: "the solver could not be loaded", help: "go online, and try again" };
  return new SolverError(problem, { cause });
}
