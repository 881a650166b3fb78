// One running solver. `crates/forcewin-wasm` is the other side, and the library's `system/browser.rs`
// takes its clock and its files from here.

/** @import { Exports, Host, Request } from "./messages.js" */

/**
 * @param {WebAssembly.Module} module
 * @param {Host} host
 * @returns {Promise<(request: Request) => void>} what has the solver publish its answer
 */
export async function instantiate(module, { publish, isWanted, load }) {
  /** @type {(start: number, length: number) => Uint8Array} */
  const bytes = (start, length) => new Uint8Array(solver.memory.buffer, start >>> 0, length);
  /** @type {Uint8Array} The file that the solver has asked for last. */
  let file;
  /** @type {Record<string, (start: number, length: number) => unknown>} */
  const host = {
    now: () => performance.now(),
    publish: (start, length) => publish(bytes(start, length).slice()),
    is_wanted: isWanted,
    fetch(start, length) {
      file = load(new TextDecoder().decode(bytes(start, length)).replace(/.*\//, ""));
      return file.length;
    },
    deliver: (start) => bytes(start, file.length).set(file),
  };
  const { exports } = await WebAssembly.instantiate(module, { host });
  const solver = /** @type {Exports & WebAssembly.Exports} */ (exports);
  return ({ address, body }) => {
    const head = new TextEncoder().encode(`${address}\n`);
    const length = head.length + body.length;
    const room = bytes(solver.room(length), length);
    room.set(head);
    room.set(body, head.length);
    solver.answer();
  };
}
